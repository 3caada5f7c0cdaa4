// The director: keeps the camera and the storey that is shown in step with each other, and with
// whoever is followed.

import { Ray, Vector3, type Vector2 } from "three";

import { boundsOf, ringRound } from "../scenery/plane";
import type { Grounds } from "./grounds";
import { point } from "./lens";
import { spanOf, type Rig } from "./rig";
import { firstHit } from "./sight";

// Following begins by closing in, if the view spans more metres than a town is sure to be open in.
const WIDEST_FOLLOWING = 55;
const FOLLOWING_SPAN = 24;

const INSIDE_TILT = 0.8;
const INSIDE_MARGIN = 4; // metres round a building that is looked into
const DOWN = new Vector3(0, 0, -1);

export class Director {
  /** The number of the person who is followed. */
  private followed: number | null = null;

  constructor(
    private readonly rig: Rig,
    private readonly grounds: Grounds,
    private readonly look: { storey: number },
  ) {}

  /** Keeps somebody in the middle, with nothing built above them. Flies to whoever is new. */
  follow(person: { number: number; feet: Vector3 } | null): void {
    if (person) {
      this.reveal(person.feet);
      if (person.number !== this.followed) {
        const { span } = this.rig;
        this.rig.approach(person.feet, span > WIDEST_FOLLOWING ? FOLLOWING_SPAN : span);
      }
      this.rig.track(person.feet);
    }
    this.followed = person?.number ?? null;
  }

  /** Shows the storey that somebody is on, and none above it. */
  reveal(feet: Vector3): void {
    this.look.storey = this.grounds.storeyAt(feet.z);
  }

  /** Flies to a building of a town, which opens it: by default, the one nearest the middle. */
  lookInto(lot = this.grounds.skyline?.lotsNear(this.rig.shot.target, Infinity)[0]): void {
    const { grounds, rig } = this;
    if (grounds.skyline && lot !== undefined) {
      const plot = boundsOf(ringRound(grounds.skyline.boundsOf(lot)), INSIDE_MARGIN);
      const topStorey = grounds.storeyAt(grounds.skyline.topOf(lot) - 1);
      const floor = grounds.elevationOf(Math.min(this.look.storey, topStorey));
      const corners = ringRound(plot).map((corner) => point(corner, floor));
      const shot = rig.framing(corners, rig.shot.turn, INSIDE_TILT);
      grounds.visit = { lot, span: spanOf(shot) };
      rig.isHeld = true;
      rig.go(shot);
    }
  }

  /** Has the camera rise or sink to the highest floor that is shown at its target, below `top`. */
  settleOnFloor(top: number): void {
    const { shot } = this.rig;
    const floor = firstHit(new Ray(point(shot.target, top), DOWN), this.grounds.solids());
    if (floor) {
      this.rig.go({ ...shot, target: floor.point });
    }
  }

  /** What a zoom aims at: the height of what is seen at a pixel, or else of the storey. */
  heightAt(pixel: Vector2): number {
    const { lens, shot } = this.rig;
    if (this.followed !== null) {
      return shot.target.z;
    }
    const hit = firstHit(lens.rayThrough(pixel), this.grounds.solids());
    return hit?.point.z ?? this.grounds.elevationOf(this.look.storey);
  }
}
