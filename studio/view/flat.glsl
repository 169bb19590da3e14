// Paints each pixel from the cell under it, so a frame costs the page one upload and no more.
uniform vec2 corner; // The square at the top left of the canvas.
uniform vec2 zoom; // Pixels to a square.
uniform vec2 canvas;
uniform ivec3 counts[2], pitches[2], strides[2]; // The tiers of slices, across and down.
uniform int volume;
out vec4 colour;

// The index of the cell on a square, or -1 between and around the slices.
int indexAt(vec2 square) {
  if (square.x < 0.0 || square.y < 0.0) return -1;
  int index = 0;
  for (int way = 0; way < 2; way++) {
    int rest = int(min(square[way], 1e9));
    for (int level = 2; level >= 0; level--) {
      if (counts[way][level] == 0) continue;
      int block = rest / pitches[way][level];
      if (block >= counts[way][level]) return -1;
      rest -= block * pitches[way][level];
      index += block * strides[way][level];
    }
  }
  return index < volume ? index : -1;
}

vec4 paintAt(int index, float place) {
  int state = byteAt(cells, index);
  return state == 0 ? vec4(history, historyAt(index)) : vec4(stateColour(state, place), 1.0);
}

// Cells of several pixels are rounded tiles on a grid.
vec3 tile(vec2 square, float place) {
  int index = indexAt(square);
  if (index < 0) return outside;
  vec4 paint = paintAt(index, place);
  vec2 within = abs(fract(square) - 0.5) * zoom;
  float detail = smoothstep(3.0, 9.0, zoom.x);
  float radius = 0.2 * zoom.x * detail;
  float reach = zoom.x * (0.5 - 0.05 * detail) + 1.0 - detail;
  float past = length(max(within - reach + radius, 0.0)) - radius;
  float line = clamp(max(within.x, within.y) - zoom.x / 2.0 + 1.0, 0.0, 1.0);
  vec3 ground = mix(dead, grid, line * smoothstep(5.0, 14.0, zoom.x));
  return mix(ground, paint.rgb, paint.a * clamp(1.0 - past, 0.0, 1.0));
}

// Smaller cells are averaged over the pixel, with a lift that keeps a lone one visible.
vec3 blend(vec2 square, float place) {
  int side = int(clamp(ceil(1.0 / zoom.x), 2.0, 4.0));
  vec3 ground = vec3(0.0);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < side * side; i++) {
    int index = indexAt(square + ((vec2(i % side, i / side) + 0.5) / float(side) - 0.5) / zoom);
    ground += index < 0 ? outside : dead;
    if (index < 0) continue;
    vec4 paint = paintAt(index, place);
    sum += vec4(paint.rgb * paint.a, paint.a);
  }
  float samples = float(side * side);
  float cover = pow(sum.a / samples, zoom.x < 1.0 ? 0.7 : 1.0);
  return mix(ground / samples, sum.rgb / max(sum.a, 1e-4), cover);
}

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, canvas.y - gl_FragCoord.y);
  vec2 square = corner + pixel / zoom;
  float place = smoothstep(0.15, 0.85, dot(pixel / canvas, vec2(0.5)));
  colour = vec4(zoom.x < 3.0 ? blend(square, place) : tile(square, place), 1.0);
}
