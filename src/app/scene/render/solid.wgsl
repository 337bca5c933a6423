// Every solid thing on the range. Light is baked into the vertex colours, so a pixel costs almost nothing and a
// software renderer keeps up. `thing.rs` says what a colour's alpha and a thing's strength mean under each finish.

const FLASH_LIGHT = vec3(9.0, 4.6, 1.3);
const HIT_GLOW = vec3(1.0, 0.25, 0.12);
// The nearest that the weapon is drawn, in metres.
const HELD_NEAR = 0.01;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

struct OnWall {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
    // From the bullseye.
    @location(1) place: vec2<f32>,
}

fn placed(in: Vertex) -> vec4<f32> {
    return thing.world_from_local * vec4(in.position, 1.0);
}

fn hazy(colour: vec4<f32>, place: vec4<f32>) -> vec4<f32> {
    let thickness = distance(place.xyz, thing.eye) * thing.haze.w;
    let lit = mix(colour.rgb, HIT_GLOW, thing.strength);
    return vec4(mix(lit, thing.haze.rgb, colour.a * thickness / (1.0 + thickness)), 1.0);
}

@vertex
fn world(in: Vertex) -> Fragment {
    let place = placed(in);
    return Fragment(thing.clip_from_world * place, hazy(in.colour, place));
}

@vertex
fn wall(in: Vertex) -> OnWall {
    let place = placed(in);
    return OnWall(thing.clip_from_world * place, hazy(in.colour, place), vec2(place.x, place.y - thing.bullseye));
}

// What is held is placed from the eye, and seen through a lens of its own. It takes the nearer half of the depth range,
// which the world never reaches, so it needs no second camera to stay in front.
fn in_hand(place: vec4<f32>) -> vec4<f32> {
    let depth = -place.z;
    let lens = vec2(thing.viewport.y / thing.viewport.x, 1.0) * thing.held_lens;
    return vec4(place.xy * lens, 0.5 * (depth + HELD_NEAR), depth);
}

@vertex
fn held(in: Vertex) -> Fragment {
    let flash = (in.colour.rgb + 0.01) * FLASH_LIGHT * in.colour.a * thing.strength;
    return Fragment(in_hand(placed(in)), vec4(in.colour.rgb + flash, 1.0));
}

@vertex
fn held_see_through(in: Vertex) -> Fragment {
    return Fragment(in_hand(placed(in)), vec4(in.colour.rgb, in.colour.a * thing.strength));
}

@fragment
fn plain(in: Fragment) -> @location(0) vec4<f32> {
    return in.colour;
}

// How much of a pixel a grid's lines cover. The grid fades before it gets too fine to draw.
fn grid(place: vec2<f32>, per_pixel: vec2<f32>, spacing: f32) -> f32 {
    let apart = spacing * per_pixel;
    let cover = saturate(1.0 - abs(fract(place / spacing + 0.5) - 0.5) * apart) * saturate(apart / 3.0 - 0.7);
    return max(cover.x, cover.y);
}

@fragment
fn gridded(in: OnWall) -> @location(0) vec4<f32> {
    let per_pixel = 1.0 / fwidth(in.place);
    let lines = max(0.02 * grid(in.place, per_pixel, thing.grid), 0.06 * grid(in.place, per_pixel, 5.0 * thing.grid));
    return vec4(in.colour.rgb + vec3(0.85, 0.95, 1.1) * lines, 1.0);
}
