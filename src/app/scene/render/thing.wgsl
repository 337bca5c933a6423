// What a shader knows of the thing that it draws, and of its view. Lengths are in metres.
struct Thing {
    clip_from_world: mat4x4<f32>,
    world_from_local: mat4x4<f32>,
    // The haze's colour, and its density for each metre.
    haze: vec4<f32>,
    eye: vec3<f32>,
    strength: f32,
    // The view's size in pixels.
    viewport: vec2<f32>,
    // Half the wall's width, and its height. Ink does not show beyond them.
    wall: vec2<f32>,
    // The pixels in a point.
    ink_scale: f32,
    // The spacing of the wall's grid, and the height that it is counted from.
    grid: f32,
    bullseye: f32,
    // The cotangent of half the weapon's own field of view.
    held_lens: f32,
}

@group(0) @binding(0) var<uniform> thing: Thing;

