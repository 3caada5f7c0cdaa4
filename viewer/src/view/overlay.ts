// Lays the overlays on the floor: a disc for the room that each person has, and an arrow from each
// who waits to whom or what they wait for.

import { CircleGeometry, Color, Group, InstancedMesh, Matrix4, Mesh } from "three";
import { InstancedBufferAttribute, MeshBasicMaterial } from "three";

import { ARROW_SIZE, DENSITY_RAMP, RATING_SIZE, SERVICE_COLOURS, TOP_DENSITY } from "../overlays";
import { SPOKES, type Overlay } from "../overlays";
import { direction, distance, leftOf, step, vec } from "../scenery/plane";
import { geometryOf, overlay } from "./materials";
import { MARKS } from "./palette";
import type { Layer, Moment } from "./theatre";

const LIFT = 0.1; // metres above the ground, which clears a stair's treads
const OVERHEAD = 1.95; // likewise, of arrows, which a crowd would hide on the floor
const ARROW_WIDTH = 0.035;
const ARROW_HEAD = 0.2;

const SERVICE = SERVICE_COLOURS.map((colour) => new Color(colour));
const RAMP = DENSITY_RAMP.map((colour) => new Color(colour));

function densityColour(density: number): Color {
  const along = Math.min(density / TOP_DENSITY, 1) * (RAMP.length - 1);
  const below = Math.min(Math.floor(along), RAMP.length - 2);
  return RAMP[below].clone().lerp(RAMP[below + 1], along - below);
}

/** The rows of so many numbers whose third, the height, is not above the ceiling. */
function rowsOf(numbers: Float32Array | undefined, size: number, ceiling: number): Float32Array[] {
  return Array.from({ length: (numbers?.length ?? 0) / size }, (_, i) =>
    (numbers as Float32Array).subarray(i * size, (i + 1) * size),
  ).filter((row) => row[2] <= ceiling);
}

function cornersOfArrow([x, y, z, toX, toY, toZ]: Float32Array): number[] {
  const [from, to] = [vec(x, y), vec(toX, toY)];
  const way = direction(from, to);
  const neck = step(to, way, -Math.min(ARROW_HEAD, distance(from, to)));
  const corner = (at: typeof from, across: number, height: number) => {
    const { x, y } = step(at, leftOf(way), across);
    return [x, y, height + OVERHEAD];
  };
  const [a, b] = [-1, 1].map((side) => corner(from, side * ARROW_WIDTH, z));
  const [c, d] = [-1, 1].map((side) => corner(neck, side * ARROW_WIDTH, toZ));
  const [e, f] = [-1, 1].map((side) => corner(neck, (side * ARROW_HEAD) / 2, toZ));
  return [a, b, c, c, b, d, e, f, corner(to, 0, toZ)].flat();
}

/** Discs whose rims stop at walls. The lengths of each one's spokes fill a 4 by 4 matrix. */
function discsFor(count: number, paint: MeshBasicMaterial): InstancedMesh {
  const spokes = new InstancedBufferAttribute(new Float32Array(count * SPOKES), SPOKES);
  const disc = new CircleGeometry(1, SPOKES).setAttribute("spokes", spokes);
  return new InstancedMesh(disc, paint, count);
}

function discPaint(): MeshBasicMaterial {
  const paint = overlay(new MeshBasicMaterial({ opacity: 0.8 }));
  const layOverTheFloor = paint.onBeforeCompile.bind(paint);
  paint.onBeforeCompile = (shader, renderer) => {
    layOverTheFloor(shader, renderer);

    // A circle's first vertex is its middle, and the rest go round its rim.
    shader.vertexShader = `attribute mat4 spokes;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&
      int spoke = (gl_VertexID + ${SPOKES - 1}) % ${SPOKES};
      transformed *= spokes[spoke / 4][spoke % 4];`,
    );
  };
  return paint;
}

export class OverlayLayer implements Layer {
  readonly group = new Group();
  private readonly paint = discPaint();
  private discs = discsFor(0, this.paint);
  private readonly arrows = new Mesh(
    undefined,
    overlay(new MeshBasicMaterial({ color: MARKS.blocker })),
  );
  private shown: unknown[] = [];

  constructor(private readonly chosen: () => Overlay) {
    Object.assign(this.arrows, { frustumCulled: false, renderOrder: 3 });
    this.group.add(this.arrows);
  }

  arrange({ frame, inspection }: Moment, ceiling: number): void {
    const shown = [frame, inspection, ceiling, this.chosen()];
    if (shown.every((part, i) => part === this.shown[i])) {
      return;
    }
    this.shown = shown;
    this.layDiscs(rowsOf(frame.ratings, RATING_SIZE, ceiling));

    const arrows = [frame.arrows, inspection?.why.arrows].flatMap((some) =>
      rowsOf(some, ARROW_SIZE, ceiling),
    );
    this.arrows.geometry.dispose();
    this.arrows.geometry = geometryOf({
      position: [new Float32Array(arrows.flatMap(cornersOfArrow)), 3],
    });
    this.arrows.visible = arrows.length > 0;
  }

  /** The worst lie on top. */
  private layDiscs(ratings: Float32Array[]): void {
    if (ratings.length > this.discs.instanceMatrix.count) {
      this.discs.removeFromParent().dispose();
      this.discs.geometry.dispose();
      this.discs = discsFor(2 * ratings.length, this.paint);
      this.group.add(Object.assign(this.discs, { frustumCulled: false, renderOrder: -0.7 }));
    }
    const isDensity = this.chosen() === "density";
    const column = isDensity ? 3 : 4;
    const place = new Matrix4();
    const spokes = this.discs.geometry.getAttribute("spokes");
    ratings
      .sort((a, b) => a[column] - b[column])
      .forEach((rating, i) => {
        const [x, y, z, density, level] = rating;
        spokes.array.set(rating.subarray(-SPOKES), i * SPOKES);
        this.discs.setMatrixAt(i, place.makeTranslation(x, y, z + LIFT));
        this.discs.setColorAt(i, isDensity ? densityColour(density) : SERVICE[level]);
      });
    this.discs.count = ratings.length;
    this.discs.visible = ratings.length > 0;
    this.discs.instanceMatrix.needsUpdate = spokes.needsUpdate = true;
    Object.assign(this.discs.instanceColor ?? {}, { needsUpdate: true });
  }
}
