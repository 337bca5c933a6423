// Marks that keep their size in pixels at any distance: lines, rings, crosses, dots and soft puffs, and flat fills.

const LINE = 1.0;
const RING = 2.0;
const CROSS = 3.0;
const PUFF = 4.0;
const DOT = 5.0;
// The dark rim that sets a cross off from whatever is behind it, in points.
const RIM = 1.0;
// The figure stands this far out from the wall, in metres.
const FIGURE_DEPTH = 0.3;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) colour: vec4<f32>,
    // A line's other end.
    @location(2) other: vec3<f32>,
    // Which corner of its mark this is, the mark's radius in points, and its shape.
    @location(3) style: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) colour: vec4<f32>,
    @location(1) @interpolate(flat) shape: vec2<f32>,
    // Pixels from the mark's middle, and the place on the wall.
    @location(2) place: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    // A sheet of ink is moved, but never turned.
    let origin = thing.world_from_local[3].xyz;
    let world = vec4(origin + in.position, 1.0);
    var clip = thing.clip_from_world * world;
    let radius = in.style.z * thing.ink_scale;
    // Half a pixel is added for a soft edge, except to a dot, whose triangle has room for that in its corners.
    let corner = in.style.xy * (radius + select(0.5, 0.0, in.style.w == DOT));
    var shift = corner;
    if in.style.w == LINE {
        let other = thing.clip_from_world * vec4(origin + in.other, 1.0);
        let along = normalize((other.xy * clip.w - clip.xy * other.w) * thing.viewport + vec2(1e-9, 0.0));
        shift = vec2(-along.y, along.x) * corner.y * in.style.x;
    }
    var out: Fragment;
    // A little nearer than it is, so that neither the wall nor the figure hides what is drawn on it.
    let nearer = max(1.03, clip.w / max(clip.w - FIGURE_DEPTH, 0.1));
    out.clip = vec4(clip.xy + 2.0 * shift / thing.viewport * clip.w, clip.z * nearer, clip.w);
    out.colour = in.colour;
    out.shape = vec2(in.style.w, radius);
    out.place = vec4(corner, world.xy);
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let at = abs(in.place.xy);
    let radius = in.shape.y;
    let reach = length(at);
    var cover = 1.0;
    cover = select(cover, radius + 0.5 - at.y, in.shape.x == LINE);
    cover = select(cover, 0.5 + 0.55 * thing.ink_scale - abs(reach - radius + 0.55 * thing.ink_scale), in.shape.x == RING);
    let cross = min(0.5 + (0.85 + RIM) * thing.ink_scale - abs(at.x - at.y) * 0.707, radius + 0.5 - reach);
    cover = select(cover, cross, in.shape.x == CROSS);
    let inside_rim = select(1.0, saturate(cross - RIM * thing.ink_scale), in.shape.x == CROSS);
    cover = select(cover, 1.0 - reach / radius, in.shape.x == PUFF);
    cover = select(cover, radius + 0.5 - reach, in.shape.x == DOT);
    let is_off_wall = abs(in.place.z) > thing.wall.x || in.place.w > thing.wall.y || in.place.w < 0.0;
    return vec4(in.colour.rgb * inside_rim, select(saturate(cover) * in.colour.a, 0.0, is_off_wall));
}
