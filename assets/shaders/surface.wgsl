// Every solid thing on the range. Light is baked into the vertex colours, so a pixel costs almost nothing and a
// software renderer keeps up. A colour's alpha says how much haze it takes.

#import bevy_pbr::{mesh_functions::get_world_from_local, mesh_view_bindings::view}

struct Surface {
    // The haze's colour, and its density for each metre.
    haze: vec4<f32>,
    // The grid's spacing, the bullseye's height, the firing line's distance, and whether to add fine detail.
    plan: vec4<f32>,
    // The dummy, its body and its head: half the width, the bottom and the top.
    dummy: vec4<f32>,
    body: vec4<f32>,
    head: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> surface: Surface;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifndef SOLID
    @location(1) place: vec2<f32>,
#endif
}

fn haze(depth: f32) -> f32 {
    let thickness = abs(depth) * surface.haze.w;
    return thickness / (1.0 + thickness);
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world = get_world_from_local(in.instance) * vec4(in.position, 1.0);
    var out: Fragment;
    out.clip = view.clip_from_world * world;
    out.colour = vec4(mix(in.colour.rgb, surface.haze.rgb, in.colour.a * haze(distance(world.xyz, view.world_position))), 1.0);
#ifdef WALL
    out.place = vec2(world.x, world.y - surface.plan.y);
#endif
#ifdef GROUND
    out.place = world.xz;
    out.colour = vec4(in.colour.rgb, out.clip.w);
#endif
    return out;
}

// How much of a pixel a grid's lines cover. The grid fades before it gets too fine to draw.
fn grid(place: vec2<f32>, pixel: vec2<f32>, spacing: f32) -> f32 {
    let cover = saturate(1.0 - abs(fract(place / spacing + 0.5) - 0.5) * spacing / pixel) * saturate(spacing / (3.0 * pixel) - 0.7);
    return max(cover.x, cover.y);
}

fn inside(place: vec2<f32>, pixel: vec2<f32>, area: vec4<f32>) -> f32 {
    let margin = vec2(area.x - abs(place.x), min(place.y - area.y, area.z - place.y));
    let cover = saturate(margin / pixel + 0.5);
    return cover.x * cover.y;
}

fn speckle(cell: vec2<f32>) -> f32 {
    let mixed = fract(floor(cell) * vec2(0.3183, 0.3679) + 0.17) * 17.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y)) - 0.5;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    var colour = in.colour.rgb;
#ifdef WALL
    let pixel = fwidth(in.place);
    let axes = saturate(1.0 - abs(in.place) / pixel);
    colour += vec3(0.85, 0.95, 1.1) * max(0.035 * grid(in.place, pixel, surface.plan.x),
        max(0.085 * grid(in.place, pixel, 5.0 * surface.plan.x), 0.13 * max(axes.x, axes.y)));
    colour = mix(colour, vec3(0.20, 0.17, 0.13), inside(in.place, pixel, surface.dummy));
    colour = mix(colour, vec3(0.035, 0.035, 0.04), inside(in.place, pixel, surface.body) + inside(in.place, pixel, surface.head));
    // The bullseye never gets smaller than a few pixels.
    let radius = max(0.11, 3.5 * pixel.y);
    let from_centre = length(in.place);
    let ring = 1.2 - min(abs(from_centre - radius) / max(pixel.y, 0.012), from_centre / max(pixel.y, 0.025));
    colour = mix(colour, vec3(0.85), saturate(ring));
#endif
#ifdef GROUND
    let pixel = fwidth(in.place);
    let nearness = saturate(1.0 - pixel.y * 1.2);
    // Mown stripes every 5 m, and a gravel lane down the middle.
    let stripe = saturate((abs(fract((in.place.y - surface.plan.z) / 10.0 + 0.25) - 0.5) - 0.25) * 10.0 / pixel.y + 0.5);
    colour *= 1.0 + 0.2 * (stripe - 0.5) * saturate(1.0 - pixel.y * 0.15);
    let lane = saturate((2.2 - abs(in.place.x)) / pixel.x + 0.5) * step(0.0, in.place.y);
    colour = mix(colour, vec3(0.33, 0.27, 0.19), lane);
    colour *= 1.0 + nearness * (0.07 * speckle(in.place * 2.5) + surface.plan.w * nearness * 0.1 * speckle(in.place * 14.0));
    colour = mix(colour, surface.haze.rgb, haze(in.colour.a));
#endif
    return vec4(colour, 1.0);
}
