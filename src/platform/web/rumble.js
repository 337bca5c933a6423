// Shakes the gamepad that was used last, if the browser can.

export function rumble(strength, duration) {
  const [gamepad] = [...navigator.getGamepads()].filter(Boolean).sort((a, b) => b.timestamp - a.timestamp);
  const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
  gamepad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
}
