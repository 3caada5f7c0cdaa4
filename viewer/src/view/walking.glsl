// Poses a figure, which faces along x, between two postures of src/protocol.ts.

attribute vec2 part;        // the joint that moves it and what it is made of, as in body.ts
attribute vec4 placeBefore; // x, y, z, angle
attribute vec4 gaitBefore;  // stride, speed, sitting, waiting
attribute vec4 placeAfter;
attribute vec4 gaitAfter;
attribute vec4 person;      // radius, cohort, profile, number

uniform float share;        // of the way from before to after
uniform vec2 pixel;         // its size in metres: at the eye, and for each metre from it
uniform float leastPixels;  // of a figure's height
uniform vec3 eye;
uniform float agents;       // in a tile
uniform float selected;     // a number, or -1
uniform float variety;      // of shades within a crowd, where no tint would be lost in it
uniform int colouring;      // as in palette.ts
uniform vec3 cohortColours[16];
uniform vec4 profileLooks[32]; // colour and tint
uniform vec3 agentWheel[6];
uniform vec3 speedRamp[4];
uniform vec3 waitingRamp[4];
uniform vec3 skins[6];
uniform vec3 hairs[6];
uniform vec3 trousers[6];

const float HIP = 0.88;
const float KNEE = 0.48;
const float SHOULDER = 1.38;
const float ELBOW = 1.11;

float trait(float salt) {
  return fract(sin(mod(person.w, 997.0) * 12.9898 + salt * 78.233) * 43758.5453);
}

float pixelSize() {
  return pixel.x + pixel.y * distance(eye, placeAfter.xyz);
}

float leastSize() {
  return leastPixels * pixelSize() / 1.7;
}

// From 0 to 1 as it gets too small to make out. It is then stouter, and all of one colour.
float remoteness() {
  return smoothstep(0.6, 1.1, leastSize());
}

// Swings what hangs below a joint forwards.
void swing(inout vec3 point, inout vec3 facing, float joint, float angle) {
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  point.xz = turn * (point.xz - vec2(0, joint)) + vec2(0, joint);
  facing.xz = turn * facing.xz;
}

void bend(inout vec3 point, inout vec3 facing, vec4 gait) {
  int joint = int(part.x);
  float sitting = smoothstep(0.0, 1.0, gait.z);
  float vigour = smoothstep(0.03, 0.4, gait.y) * (0.5 + 0.37 * min(gait.y, 2.0)) * (1.0 - sitting);
  float stride = gait.x + (point.y > 0.0 ? 0.0 : 3.14159);
  float reach = sin(stride) * vigour;

  if (joint == 2) {
    float lift = pow(max(cos(stride + 0.6), 0.0), 2.0) * vigour;
    swing(point, facing, KNEE, -0.95 * lift - 0.08 * vigour - 1.45 * sitting);
  }
  if (joint == 1 || joint == 2) {
    swing(point, facing, HIP, 0.42 * reach + 0.09 * vigour + 1.5 * sitting);
  } else {
    if (joint == 4) {
      swing(point, facing, ELBOW, 0.15 + 0.25 * vigour - 0.2 * reach + 1.05 * sitting);
    }
    if (joint >= 3) {
      swing(point, facing, SHOULDER, -0.4 * reach - 0.05 + 0.45 * sitting);
    }
    swing(point, facing, HIP, -0.05 * vigour - 0.05 * sitting);
  }
  point.z -= 0.045 * reach * reach + 0.38 * sitting;
  point.x -= 0.06 * sitting;
}

void pose(inout vec3 point, inout vec3 facing) {
  vec4 place = mix(placeBefore, placeAfter, share);
  int made = int(part.y);
  bool isLacking = (made == 5 && trait(5.0) > 0.45) || (made == 6 && trait(6.0) > 0.3);
  bend(point, facing, mix(gaitBefore, gaitAfter, share));

  // People of usual girths are of usual heights; beyond those, all is to scale.
  float usual = clamp(person.x, 0.15, 0.36);
  float size = person.x / usual * (0.93 + 0.09 * trait(1.0) + 0.25 * (usual - 0.2));
  size = max(size, leastSize());
  point.xy *= mix(clamp(sqrt(usual / 0.22), 0.85, 1.12), 1.45, remoteness());

  mat2 turn = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w));
  point = place.xyz + (isLacking ? 0.0 : size) * vec3(turn * point.xy, point.z);
  facing.xy = turn * facing.xy;
}

vec3 ramp(vec3 stops[4], float level) {
  float at = clamp(level, 0.0, 0.999) * 3.0;
  return mix(stops[int(at)], stops[int(at) + 1], fract(at));
}

vec3 shirt() {
  vec4 gait = mix(gaitBefore, gaitAfter, share);
  vec4 profile = profileLooks[int(person.z)];
  if (colouring == 1) {
    return profile.rgb;
  }
  if (colouring == 2) {
    return ramp(speedRamp, gait.y / 1.8);
  }
  if (colouring == 3) {
    return ramp(waitingRamp, gait.w);
  }
  if (colouring == 4) {
    float at = 6.0 * fract((person.w + 0.5) / agents);
    return mix(agentWheel[int(at) % 6], agentWheel[(int(at) + 1) % 6], fract(at));
  }
  float tint = profile.w + variety * (trait(8.0) - 0.4);
  vec3 shown = sqrt(cohortColours[int(person.y) % 16]);
  shown = mix(shown, vec3(step(0.0, tint)), abs(tint));
  return shown * shown;
}

vec3 stuff() {
  switch (int(part.y)) {
  case 0:
    return person.w == selected ? vec3(0.95) : shirt();
  case 1:
    return colouring == 0 ? trousers[int(6.0 * trait(2.0))] : 0.55 * shirt();
  case 2:
    return skins[int(6.0 * trait(3.0))];
  case 3:
    return trait(7.0) < 0.35 ? vec3(0.8) : vec3(0.025);
  case 6:
    return 0.35 * shirt() + 0.02;
  default:
    return hairs[int(6.0 * trait(4.0) * min(0.5 + 1.2 * (1.0 - trait(3.0)), 1.0))];
  }
}

vec3 dress() {
  return mix(stuff(), shirt(), 0.85 * remoteness());
}
