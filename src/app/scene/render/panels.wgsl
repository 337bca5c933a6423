// egui's triangles. Their places are in points, and their colours are sRGB, premultiplied by their alpha.

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) in_image: vec2<f32>,
    @location(1) tint: vec4<f32>,
}

@vertex
fn panel(@location(0) place: vec2<f32>, @location(1) in_image: vec2<f32>, @location(2) tint: vec4<f32>) -> Fragment {
    return Fragment(thing.clip_from_world * vec4(place, 0.0, 1.0), in_image, tint);
}

// These two are the curve of IEC 61966-2-1.
fn to_srgb(light: vec3<f32>) -> vec3<f32> {
    return select(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light > vec3(0.0031308));
}

fn to_light(srgb: vec3<f32>) -> vec3<f32> {
    return select(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb > vec3(0.04045));
}

// egui's letters have their intended weight only if they are tinted in sRGB.
@fragment
fn tinted(in: Fragment) -> @location(0) vec4<f32> {
    let texel = textureSample(image, image_sampler, in.in_image);
    return vec4(to_light(to_srgb(texel.rgb) * in.tint.rgb), texel.a * in.tint.a);
}
