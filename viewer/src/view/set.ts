// The set: one lot's scenery, on each tile.

import { Group, LineSegments, Mesh, type BufferGeometry, type Object3D } from "three";

import type { Scenery, StoreyScenery } from "../protocol";
import type { Vec } from "../scenery/plane";
import { edgeMaterial, geometryOf, solidGeometry, solidMesh, washMaterial } from "./materials";

export interface Dressing {
  /** The highest storey that is shown. */
  storey: number;
  isWireframe: boolean;
  time: number;
}

interface Piece {
  geometry: BufferGeometry;
  make: (geometry: BufferGeometry) => Object3D;
  isShown: (dressing: Dressing) => boolean;
}

function piecesOf({ solid, wash, edges, shutters }: StoreyScenery, level: number): Piece[] {
  const isSolid = ({ storey, isWireframe }: Dressing) => level <= storey && !isWireframe;
  const pieces: Piece[] = [
    { geometry: solidGeometry(solid), make: solidMesh, isShown: isSolid },
    {
      geometry: geometryOf({ position: [wash.positions, 3], color: [wash.colours, 4] }),
      make: (geometry) => Object.assign(new Mesh(geometry, washMaterial), { renderOrder: -1 }),
      isShown: isSolid,
    },
    {
      geometry: geometryOf({ position: [edges, 3] }),
      make: (geometry) => new LineSegments(geometry, edgeMaterial),
      isShown: ({ storey, isWireframe }) => level <= storey && isWireframe,
    },
    ...shutters.map(({ solid, closed }) => ({
      geometry: solidGeometry(solid),
      make: solidMesh,
      isShown: ({ storey, time }: Dressing) =>
        level <= storey && closed.some(([from, until]) => from <= time && time < until),
    })),
  ];
  return pieces.filter(({ geometry }) => geometry.getAttribute("position").count > 0);
}

export class LotSet {
  readonly group = new Group();
  private readonly pieces: Piece[];

  constructor(private readonly scenery: Scenery) {
    this.pieces = scenery.flatMap(piecesOf);
    this.repeatAt([{ x: 0, y: 0 }]);
  }

  repeatAt(offsets: Vec[]): void {
    this.group.clear();
    for (const { x, y } of offsets) {
      for (const { geometry, make } of this.pieces) {
        this.group.add(make(geometry).translateX(x).translateY(y));
      }
    }
  }

  dress(dressing: Dressing): void {
    this.group.children.forEach((child, i) => {
      child.visible = this.pieces[i % this.pieces.length].isShown(dressing);
    });
  }

  /** Those of its highest storey that is shown. */
  labels(storey: number): StoreyScenery["labels"] {
    const built = this.scenery.filter(({ solid }, i) => i <= storey && solid.finishes.length > 0);
    return built[built.length - 1]?.labels ?? [];
  }

  dispose(): void {
    this.group.removeFromParent();
    this.pieces.forEach(({ geometry }) => geometry.dispose());
  }
}
