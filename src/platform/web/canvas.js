// The page's canvas, on which the engine draws.

export const canvas = document.querySelector("canvas");
