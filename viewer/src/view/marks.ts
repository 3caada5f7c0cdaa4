// Marks on the floor for the agent that is looked at: rings, its route and its velocity space.
// Its neighbours have their numbers overhead.

import {
  CanvasTexture,
  CircleGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  OctahedronGeometry,
} from "three";
import { RingGeometry, SRGBColorSpace, type BufferGeometry, type Vector3 } from "three";

import { boldOf } from "../decision";
import type { Inspection } from "../protocol";
import { mitre } from "../scenery/model";
import { direction, distance, step, type Vec } from "../scenery/plane";
import type { Label } from "./labels";
import { geometryOf, overlay } from "./materials";
import { MARKS } from "./palette";
import { INKS } from "./velocity";

const LIFT = 0.03; // above the floor
const MOST_NEIGHBOURS = 32;
const OVERHEAD = 2; // metres above the feet

function painted(geometry: BufferGeometry, color: string, opacity = 1): Mesh {
  const material = overlay(new MeshBasicMaterial({ color, opacity }));
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder: 2 });
}

function ribbon(route: Inspection["route"], width: number): BufferGeometry {
  const rungs = route.map(({ at, height }, i) => {
    const after = i + 1 < route.length ? direction(at, route[i + 1].at) : null;
    const before = i > 0 ? direction(route[i - 1].at, at) : null;
    const across = mitre(before ?? after ?? at, after ?? before ?? at);
    const isSloping = [route[i - 1], route[i + 1]].some((next) => next && next.height !== height);
    const z = height + (isSloping ? 0.14 : LIFT);
    return [-0.5, 0.5].map((side) => step(at, across, side * width)).map(({ x, y }) => [x, y, z]);
  });
  const corners = rungs.slice(1).flatMap(([c, d], i) => [...rungs[i], c, c, rungs[i][1], d]);
  return geometryOf({ position: [new Float32Array(corners.flat()), 3] });
}

/** The numbers of those who cause something on any of the lesson's charts, the bold on top. */
export function numbersOverhead(
  { decision }: Inspection,
  feetOf: (agent: number) => Vector3 | null,
): Label[] {
  const choices = decision ? [decision, ...Object.values(decision.rivals)] : [];
  const causes = new Set(choices.flatMap(({ factors }) => factors.map(({ agent }) => agent)));
  const bold = new Set(decision && boldOf(decision).map(({ agent }) => agent));
  return [...causes]
    .sort((a, b) => Number(bold.has(a)) - Number(bold.has(b)))
    .flatMap((agent) => {
      const feet = agent > 0 && feetOf(agent);
      const kind = bold.has(agent) ? "bold-neighbour" : "neighbour";
      return feet ? { text: String(agent), at: feet.setZ(feet.z + OVERHEAD), kind, width: 0 } : [];
    });
}

export class Marks {
  readonly group = new Group();
  private readonly self = painted(new RingGeometry(0.34, 0.42, 40), MARKS.route);
  private readonly pin = new Mesh(
    new OctahedronGeometry(0.11).scale(1, 1, 1.6),
    new MeshBasicMaterial({ color: MARKS.route, toneMapped: false }),
  );
  private readonly blocker = painted(new RingGeometry(0.32, 0.42, 40), MARKS.blocker);
  private readonly goal = painted(new CircleGeometry(0.2, 24), MARKS.route);
  private readonly route = painted(ribbon([], 0), MARKS.route, 0.9);
  private readonly neighbours: Mesh[];
  private readonly chart: Mesh<CircleGeometry, MeshBasicMaterial>;
  private shown: Inspection | null = null;

  /** `chart` is the canvas on which the velocity space is drawn, with an event "redraw". */
  constructor(chart: HTMLCanvasElement) {
    const map = Object.assign(new CanvasTexture(chart), {
      colorSpace: SRGBColorSpace,
      anisotropy: 8,
    });
    chart.addEventListener("redraw", () => (map.needsUpdate = true));
    const picture = overlay(new MeshBasicMaterial({ map, opacity: 0.92 }));
    this.chart = Object.assign(new Mesh(new CircleGeometry(1, 96), picture), { renderOrder: 1 });
    this.route.renderOrder = 0; // under the chart

    const neighbour = painted(new RingGeometry(0.28, 0.32, 32), INKS.agent);
    this.neighbours = Array.from({ length: MOST_NEIGHBOURS }, () => neighbour.clone());
    const { self, pin, blocker, goal, route } = this;
    this.group.add(self, pin, blocker, goal, route, this.chart, ...this.neighbours);
  }

  /** A `chartRadius` of zero hides the velocity space. */
  show(seen: Inspection | null, feetOf: (agent: number) => Vector3 | null, chartRadius: number) {
    const feet = seen && feetOf(seen.agent);
    this.group.visible = feet !== null;
    if (!seen || !feet) {
      return;
    }
    const put = (mark: Mesh, at: Vector3 | null, lift = LIFT) => {
      mark.visible = at !== null;
      mark.position.copy(at ?? feet).z += lift;
    };
    put(this.self, feet);
    put(this.pin, feet, 2.1);
    put(this.blocker, seen.state?.blocker ? feetOf(seen.state.blocker) : null);
    put(this.chart, chartRadius > 0 && seen.decision ? feet : null);
    this.chart.scale.setScalar(chartRadius || 1);
    this.neighbours.forEach((mark, i) => {
      const agent = chartRadius > 0 ? seen.decision?.neighbours[i]?.agent : undefined;
      put(mark, agent ? feetOf(agent) : null);
    });
    if (seen !== this.shown) {
      this.shown = seen;
      this.trace(seen.route, feet);
    }
  }

  private trace(route: Inspection["route"], feet: Vec): void {
    const end = route[route.length - 1];
    this.route.geometry.dispose();
    this.route.geometry = ribbon(route, 0.14);
    this.route.visible = this.goal.visible = route.length > 1 && distance(end.at, feet) > 0.05;
    this.goal.position.set(end?.at.x, end?.at.y, end?.height + LIFT);
  }
}
