// Walks each pixel's ray through the cells, so the cost follows the pixels and not the population.
// Space is measured in cells, from the corner of the box.
uniform ivec3 shape, strides;
uniform int base;
uniform ivec3 kept; // The cut leaves the cells below these coordinates.
uniform int planeAxis, planeAt; // The layer to draw on; an axis of -1 hides it.
in vec3 surface;
out vec4 colour;

const vec3 LIGHT = vec3(0.2, 0.8, 0.48);

bool inside(ivec3 cell) {
  return all(greaterThanEqual(cell, ivec3(0))) && all(lessThan(cell, shape));
}

int indexOf(ivec3 cell) {
  return base + cell.x * strides.x + cell.y * strides.y + cell.z * strides.z;
}

bool isKept(ivec3 cell) {
  return all(lessThan(cell, kept));
}

float solid(ivec3 cell) {
  return inside(cell) && isKept(cell) && byteAt(cells, indexOf(cell)) != 0 ? 1.0 : 0.0;
}

// How much of a face's corner the cells in front of it hide from the sky.
float hidden(ivec3 front, ivec3 u, ivec3 v) {
  float a = solid(front + u), b = solid(front + v);
  return (a + b + max(solid(front + u + v), a * b)) / 3.0;
}

// 1 on the lines between cells, and 0 a pixel away from them.
float lineAt(vec2 within, float pixel) {
  vec2 edge = min(within, 1.0 - within);
  return (1.0 - smoothstep(0.0, 1.3 * pixel, min(edge.x, edge.y))) * smoothstep(0.3, 0.06, pixel);
}

void over(vec3 paint, float alpha) {
  colour += (1.0 - colour.a) * vec4(paint * alpha, alpha);
}

// The far walls of the box, ruled in cells, with the shadow of whatever stands over the floor.
vec3 wall(vec3 spot, int face, bool isFloor, float pixel) {
  vec2 onWall = vec2(spot[(face + 1) % 3], spot[(face + 2) % 3]);
  vec2 far = vec2(shape[(face + 1) % 3], shape[(face + 2) % 3]) - onWall;
  float rim = 1.0 - smoothstep(0.0, 2.0 * pixel, min(min(onWall.x, onWall.y), min(far.x, far.y)));
  vec3 paint = mix(mix(outside, dead, isFloor ? 1.0 : 0.6), grid, 0.7 * lineAt(fract(onWall), pixel));
  for (int y = 0; isFloor && y < shape.y; y++) {
    if (solid(ivec3(spot.x, y, spot.z)) > 0.0) return mix(paint, outside * outside * vec3(0.8, 0.82, 0.9), 0.7);
  }
  return mix(paint, ink, 0.35 * rim);
}

void main() {
  vec3 eye = cameraPosition + vec3(shape) / 2.0;
  vec3 ray = normalize(surface - eye);
  float spread = length(dFdy(ray));
  ray += vec3(equal(ray, vec3(0.0))) * 1e-7;
  ivec3 heading = ivec3(sign(ray));
  vec3 entries = min(-eye / ray, (vec3(shape) - eye) / ray);
  int face = entries.x > max(entries.y, entries.z) ? 0 : entries.y > entries.z ? 1 : 2;
  float travel = max(entries[face], 0.0);
  ivec3 cell = clamp(ivec3(floor(eye + ray * travel)), ivec3(0), shape - 1);
  colour = vec4(0.0);
  float veil = 0.0, haze = 0.0;

  while (inside(cell) && colour.a < 0.98) {
    int index = indexOf(cell), state = byteAt(cells, index);
    vec3 within = eye + ray * travel - vec3(cell);
    ivec3 normal = ivec3(0), u = ivec3(0), v = ivec3(0);
    normal[face] = -heading[face];
    u[(face + 1) % 3] = v[(face + 2) % 3] = 1;
    vec2 uv = clamp(vec2(dot(within, vec3(u)), dot(within, vec3(v))), 0.0, 1.0);
    // Cells between the eye and the drawing plane turn to glass.
    int depth = planeAxis < 0 ? 0 : (cell[planeAxis] - planeAt) * heading[planeAxis];

    if (!isKept(cell)) {
      // Neither cells nor their history show past the cut.
    } else if (state != 0) {
      vec3 paint = stateColour(state, dot((vec3(cell) + 0.5) / vec3(shape), vec3(0.5, -1.1, 0.0)) + 0.8);
      if (depth < 0) {
        if (veil++ < 3.0) over(paint, 0.07);
      } else {
        ivec3 front = cell + normal;
        float shade = mix(
          mix(hidden(front, -u, -v), hidden(front, u, -v), uv.x),
          mix(hidden(front, -u, v), hidden(front, u, v), uv.x),
          uv.y
        );
        if (planeAxis >= 0 && depth == 0) shade = 0.0;
        float light = (0.74 + 0.36 * dot(vec3(normal), LIGHT)) * (1.0 - 0.6 * shade);
        over(paint * light * (1.0 - 0.3 * lineAt(uv, spread * travel)), 1.0);
      }
    } else {
      // History thickens only so far, or a busy board would be lost in fog.
      float faded = min(historyAt(index) * (depth < 0 ? 0.03 : 0.3), 0.4 - haze);
      haze += faded;
      over(history, faded);
    }

    vec3 exits = (vec3(cell + max(heading, 0)) - eye) / ray;
    face = exits.x < min(exits.y, exits.z) ? 0 : exits.y < exits.z ? 1 : 2;
    if (planeAxis >= 0 && depth == 0) {
      float crossing = (float(planeAt) + 0.5 - eye[planeAxis]) / ray[planeAxis];
      if (crossing >= travel && crossing < exits[face]) {
        vec3 spot = fract(eye + ray * crossing);
        vec2 onPlane = vec2(spot[(planeAxis + 1) % 3], spot[(planeAxis + 2) % 3]);
        over(mix(dead, history, 0.14 + 0.6 * lineAt(onPlane, spread * crossing)), 0.78);
      }
    }
    travel = exits[face];
    cell[face] += heading[face];
  }
  if (colour.a < 0.98) over(wall(eye + ray * travel, face, face == 1 && ray.y < 0.0, spread * travel), 1.0);
  colour /= colour.a;
}
