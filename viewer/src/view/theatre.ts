// The theatre: puts the scenery, the people and the marks together, and draws them.

import { Box2, Box3, NeutralToneMapping, Plane, Scene, Vector2, Vector3 } from "three";
import { WebGLRenderer, type Object3D } from "three";

import type { Frame, Inspection, Overview, Scenery, Selection } from "../protocol";
import { circle, clamp, ringRound, type Bounds, type Vec } from "../scenery/plane";
import { Cars } from "./cars";
import { Daylight } from "./daylight";
import { Director } from "./director";
import { Grounds } from "./grounds";
import { createUniforms } from "./instances";
import { Labels, type Label } from "./labels";
import { point } from "./lens";
import { Marks, numbersOverhead } from "./marks";
import { edgeMaterial } from "./materials";
import type { Colouring } from "./palette";
import { People } from "./people";
import { Rig, type Projection } from "./rig";
import { personAt } from "./sight";
import { Trails } from "./trails";

export interface Look {
  colouring: Colouring;
  storey: number;
  isWireframe: boolean;
  hasNames: boolean;
  hasTrails: boolean;
}

/** All that changes as a run goes on. */
export interface Moment {
  frame: Frame;
  time: number;
  inspection: Inspection | null;
  chartRadius: number;
  isFollowing: boolean;
  captions: Pick<Label, "text" | "note" | "kind">[];
}

/** Something that is laid over the scene. */
export interface Layer {
  readonly group: Object3D;

  /** `ceiling` is the height above which storeys are hidden. */
  arrange(moment: Moment, ceiling: number): void;
}

export interface Parts {
  renderer: WebGLRenderer;
  labels: HTMLElement;
  chart: HTMLCanvasElement;
  isCalm: boolean;
  layers: Layer[];
}

const TILT = 0.86;
const TURN = 0.38;
const GRID_TILTS = [0.55, 1] as const; // between which a grid is tilted to fit its room
const TOWER_TILT = 1.14; // low enough to see between storeys
const TOWER_SHARE = 0.2; // of its length, that a tower's height is at least
const CAPTION_ROOM = 0.1; // of a tile's depth
const PICKING_REACH = 14; // pixels
const UP = new Vector3(0, 0, 1);

/** Null without WebGL. */
export function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer | null {
  const context = canvas.getContext("webgl2", { antialias: true, alpha: true });
  const renderer = context && new WebGLRenderer({ canvas, context, alpha: true });
  if (renderer) {
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = NeutralToneMapping;
  }
  return renderer;
}

export class Theatre {
  /** Whether something other than the moment has changed since the last drawing. */
  isStale = true;
  readonly look: Look = {
    colouring: "crowd",
    storey: Infinity,
    isWireframe: false,
    hasNames: true,
    hasTrails: false,
  };
  readonly rig: Rig;
  readonly grounds: Grounds;
  readonly people: People;

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly daylight = new Daylight();
  private readonly cars = new Cars();
  private readonly director: Director;
  private readonly trails: Trails;
  private readonly marks: Marks;
  private readonly labels: Labels;
  private readonly layers: Layer[];
  private offsets: Vec[] = [{ x: 0, y: 0 }];
  private readonly model = new Box3(); // round all tiles
  private agentsPerTile = 0;
  private roomShape = 1; // the height of the clear part of the canvas, over its width

  private lastArranged = { storey: Infinity, isInspecting: false };

  constructor(
    private readonly overview: Overview,
    { renderer, labels, chart, isCalm, layers }: Parts,
    fetch: (lot: number) => Promise<Scenery>,
  ) {
    const spoil = () => (this.isStale = true);
    this.renderer = renderer;
    this.rig = new Rig(renderer.domElement, isCalm, spoil, (pixel) =>
      this.director.heightAt(pixel),
    );
    this.grounds = new Grounds(overview, fetch, spoil);
    this.director = new Director(this.rig, this.grounds, this.look);
    const uniforms = createUniforms(overview);
    this.people = new People(uniforms);
    this.trails = new Trails(uniforms);
    this.marks = new Marks(chart);
    this.labels = new Labels(labels);
    this.scene.add(this.daylight.group, this.grounds.group, this.people.group, this.marks.group);
    this.scene.add(this.trails.mesh, this.cars.group);
    this.layers = layers;
    layers.forEach(({ group }) => this.scene.add(group));
    this.model.setFromPoints(this.corners());
    renderer.domElement.addEventListener("webglcontextrestored", spoil);
  }

  change(look: Partial<Look>): void {
    Object.assign(this.look, look);
    this.isStale = true;
  }

  /** `clear` is the part of the canvas that no panel covers. Only a view of all adapts to it. */
  resize(clear: DOMRect): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2);
    const size = new Vector2(Math.max(width, 1), Math.max(height, 1));
    if (
      !this.renderer.getSize(new Vector2()).equals(size) ||
      ratio !== this.renderer.getPixelRatio()
    ) {
      this.renderer.setDrawingBufferSize(size.x, size.y, ratio);
    }
    this.daylight.resize(ratio * Math.max(size.x, size.y));
    const corner = new Vector2(clear.left, clear.top);
    const room = new Vector2(clear.width, clear.height).max(new Vector2(80, 80));
    this.rig.resize(size, new Box2(corner, corner.clone().add(room)));
    this.roomShape = room.y / room.x;
    this.isStale = true;
    if (!this.rig.isHeld) {
      this.showAll(true);
    }
  }

  /** For a new run. */
  setTiles(offsets: Vec[]): void {
    this.trails.clear();
    this.lastArranged.isInspecting = false;
    const isSame = offsets.length === this.offsets.length;
    this.offsets = offsets;
    if (!isSame) {
      this.grounds.repeatAt(offsets);
      this.model.setFromPoints(this.corners());
      this.showAll(true);
    }
  }

  project(projection: Projection): void {
    const wasTop = this.rig.shot.tilt < 0.01;
    this.rig.project(projection);
    if (!this.rig.isHeld) {
      this.showAll();
    } else if (wasTop && projection !== "top") {
      this.rig.go({ ...this.rig.shot, tilt: TILT });
    }
  }

  showAll(atOnce = false): void {
    const { x, y, z } = this.model.getSize(new Vector3());
    const isGrid = this.offsets.length > 1;
    const isLayered = this.overview.storeys.length > 1 && !this.overview.town;
    const isTower = isLayered && z > TOWER_SHARE * Math.max(x, y);
    const isDeep = y > 1.1 * x;
    const isUpright = this.roomShape > 1.2 && !isTower;
    const turn = isGrid ? 0 : isDeep === isUpright ? TURN : TURN - Math.PI / 2;
    const fitting = clamp(Math.acos(Math.min((this.roomShape * x) / y, 1)), ...GRID_TILTS);
    const tilt = isTower ? TOWER_TILT : isGrid ? fitting : TILT;
    this.rig.isHeld = false;
    this.grounds.visit = null;
    this.rig.go(this.rig.framing(this.corners(), turn, tilt), atOnce);
  }

  /** Has what is within some metres of the target fill the view. */
  closeIn(reach: number, tilt: number): void {
    const { target, turn } = this.rig.shot;
    const ring = circle(target, reach, 12).map((corner) => point(corner, target.z));
    this.rig.isHeld = true;
    this.rig.go({ ...this.rig.framing(ring, turn, tilt), target }, true);
  }

  /** Flies to a building of a town, which opens it: by default, the one nearest the middle. */
  lookInto(lot?: number): void {
    this.director.lookInto(lot);
  }

  /** Shows the storey that somebody was on at the last arrangement, if they were in the scene. */
  reveal(selection: Selection): void {
    const feet = this.feetOf(selection);
    if (feet) {
      this.director.reveal(feet);
    }
  }

  feetOf(selection: Selection): Vector3 | null {
    return this.people.feetOf(this.numberOf(selection));
  }

  /** The closed building that is seen at a pixel, or just beside it, unless somebody is. */
  buildingAt(pixel: Vector2): number | null {
    const { grounds, look, rig } = this;
    if (!grounds.skyline) {
      return null;
    }
    const ray = rig.lens.rayThrough(pixel);
    const hit = grounds.skyline.lotHitBy(ray);
    if (this.agentAt(pixel, hit === null || look.isWireframe ? PICKING_REACH : 0)) {
      return null;
    }
    const ground = ray.intersectPlane(new Plane(UP, -grounds.elevationOf(0)), new Vector3());
    const reach = (PICKING_REACH * rig.span) / rig.lens.height;
    const beside = ground && grounds.skyline.lotsNear(ground, reach).at(0);
    return hit ?? (beside && !grounds.isOpen(beside) ? beside : null);
  }

  /** Who is seen nearest to a pixel, if anybody is within some more of it. */
  agentAt(pixel: Vector2, reach = PICKING_REACH): Selection | null {
    const { grounds, people, agentsPerTile } = this;
    const solids = [...grounds.solids(), ...(grounds.skyline?.solids() ?? [])];
    const number = personAt(pixel, reach, { lens: this.rig.lens, people, solids });
    return number === null
      ? null
      : { tile: Math.floor(number / agentsPerTile), agent: (number % agentsPerTile) + 1 };
  }

  /** Does all of drawing but the drawing itself. */
  arrange(moment: Moment): void {
    const { frame, time, inspection, chartRadius, captions } = moment;
    const { look, rig, grounds } = this;
    const share = frame.to > frame.from ? (time - frame.from) / (frame.to - frame.from) : 1;
    this.agentsPerTile = frame.figures[0].agents;
    this.people.take(frame, clamp(share, 0, 1));
    this.direct(moment);

    const { lens, span, shot } = rig;
    const isTown = grounds.skyline !== null;
    const storey = look.isWireframe ? Infinity : look.storey;
    const ceiling = grounds.ceilingOf(storey);
    grounds.attend(shot.target, span);
    grounds.dress({ ...look, time });
    this.daylight.aim(this.model, shot.target, span * Math.max(lens.width / lens.height, 1));
    edgeMaterial.opacity = isTown ? clamp(70 / span, 0.06, 0.55) : 0.6;

    this.people.colouring = look.colouring;
    this.people.selected = inspection ? this.numberOf(inspection) : -1;
    this.people.show(lens, grounds.cutAbove(storey), this.leastPixels(lens.width));
    grounds.seat(this.people.inView(lens));
    this.cars.show(frame, clamp(share, 0, 1), ceiling);
    if (!isTown) {
      this.trails.extend(frame);
    }
    this.trails.show(look.hasTrails, ceiling);

    const tile = inspection?.tile ?? 0;
    const feetOf = (agent: number) => this.feetOf({ tile, agent });
    this.marks.show(inspection, feetOf, chartRadius);
    this.layers.forEach((layer) => layer.arrange(moment, ceiling));
    const numbers = inspection && chartRadius > 0 ? numbersOverhead(inspection, feetOf) : [];
    const names = this.offsets.length > 1 ? this.tileLabels(captions) : this.names();
    this.labels.show([...numbers, ...names], lens);
  }

  /** Returns the number of draw calls. */
  draw(moment: Moment): number {
    this.isStale = false;
    this.arrange(moment);
    this.renderer.render(this.scene, this.rig.lens.camera);
    return this.renderer.info.render.calls;
  }

  /** Moves the camera and the storey for what has changed since the last arrangement. */
  private direct({ inspection, isFollowing, time }: Moment): void {
    const { director, look, rig, lastArranged: last } = this;
    const isInspecting = inspection !== null;

    // The inspector takes room as it opens, and gives it back, and the picture is not to move.
    rig.isHeld ||= isInspecting !== last.isInspecting;

    const feet = isFollowing && inspection ? this.feetOf(inspection) : null;
    director.follow(inspection && feet && { number: this.numberOf(inspection), feet });
    if (!feet && rig.isHeld && look.storey !== last.storey) {
      this.grounds.dress({ ...look, time });
      director.settleOnFloor(
        this.grounds.elevationOf(look.storey) + this.model.max.z - this.model.min.z,
      );
    }
    this.lastArranged = { storey: look.storey, isInspecting };
  }

  private numberOf({ tile, agent }: Selection): number {
    return tile * this.agentsPerTile + agent - 1;
  }

  /** The least height at which people are drawn. In a town they would stick out of the houses. */
  private leastPixels(canvasWidth: number): number {
    if (this.overview.town) {
      return this.look.isWireframe ? 4 : 0;
    }
    return clamp(canvasWidth / 110, 7, 12);
  }

  private names(): Label[] {
    const labels = this.look.hasNames ? this.grounds.labels(this.look.storey) : [];
    return labels.map(({ text, at, z, width, isExit }) => ({
      text,
      width,
      at: point(at, z),
      kind: isExit ? "exit" : "room",
    }));
  }

  private tileLabels(captions: Moment["captions"]): Label[] {
    const { bounds, storeys } = this.overview;
    return captions.map((caption, i) => {
      const { x, y } = this.offsets[i];
      return {
        ...caption,
        at: new Vector3(x, y + bounds.low.y, storeys[0].elevation),
        width: this.offsets[1].x - this.offsets[0].x,
      };
    });
  }

  private onGround(bounds: Bounds): Vector3[] {
    return ringRound(bounds).map((corner) => point(corner, this.overview.storeys[0].elevation));
  }

  /** What a view of everything has in it. In a grid, a crossing lacks its surroundings. */
  private corners(): Vector3[] {
    const { bounds, corners, crossing } = this.overview;
    const whole = corners.map((corner) => point(corner, corner.z));
    if (this.offsets.length === 1) {
      return whole;
    }
    const { low, high } = bounds;
    const front = { x: low.x, y: low.y - CAPTION_ROOM * (high.y - low.y) };
    const tile = [...(crossing ? [] : whole), ...this.onGround({ low: front, high })];
    return this.offsets.flatMap((at) => tile.map((corner) => point(at, 0).add(corner)));
  }
}
