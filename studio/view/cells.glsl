// What both views know of a frame: its bytes, laid in rows of a texture, and their colours.
precision highp float;
precision highp int;

uniform sampler2D cells, trail, inks;
uniform bool hasTrail;
uniform vec3 outside, dead, grid, liveFar, history, ink;

int byteAt(sampler2D bytes, int index) {
  return int(texelFetch(bytes, ivec2(index % ROW_BYTES, index / ROW_BYTES), 0).r * 255.0 + 0.5);
}

// `place` runs from 0 to 1 across the view and tints the live cells.
vec3 stateColour(int state, float place) {
  vec4 own = texelFetch(inks, ivec2(state, 0), 0);
  return mix(own.rgb, liveFar, own.a * clamp(place, 0.0, 1.0));
}

// How strongly an empty cell shows its history: the longer ago it was filled, the fainter.
float historyAt(int index) {
  int ages = hasTrail ? byteAt(trail, index) >> 1 : 0;
  if (ages == 0) return 0.0;
  return 0.62 * pow(0.64, log2(float(ages & -ages)));
}
