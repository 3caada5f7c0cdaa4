// Puts an agent's last decision into words: what its method did, and what then overruled that.

import { MathUtils } from "three";

import { conesRound, decidingPlanes, differ, factorsOf, planesAgainst, ZERO } from "../decision";
import type { Choice, Decision, Factor } from "../decision";
import type { Inspection } from "../protocol";
import { cross, distance, dot, type Vec } from "../scenery/plane";

const speedOf = (velocity: Vec) => `${distance(velocity, ZERO).toFixed(2)}\u00a0m/s`;

/** Names the causes of some factors, as in "agent 3 and a wall". */
function causesOf(factors: Factor[]): string {
  const names = factors.map(({ cause, agent }) =>
    cause === "wall" ? "a wall" : agent ? `agent ${agent}` : "somebody who has left",
  );
  const [first, ...others] = new Set(names);
  return others.length > 1
    ? `${first} and ${others.length} more`
    : [first, ...others].join(" and ");
}

function ofSampling(decision: Decision): string {
  const { preferred, answer } = decision;
  const risked = conesRound(decision, answer);
  if (risked.length > 0) {
    const tried = factorsOf(decision, "candidate");
    const clear = tried.filter(({ velocity }) => conesRound(decision, velocity).length === 0);
    const least = (some: typeof tried) => Math.min(...some.map(({ cost }) => cost)).toFixed(2);
    const reason =
      clear.length > 0
        ? `this dot costs ${least(tried)}, and the best outside all cones ${least(clear)}`
        : "every dot is in one, and this costs least";
    return `It chooses inside a cone, and risks hitting ${causesOf(risked)}. A cone is a price, not a ban: ${reason}.`;
  }
  const inTheWay = conesRound(decision, preferred);
  if (inTheWay.length > 0) {
    return `The preferred velocity is in a cone: it would hit ${causesOf(inTheWay)}. The cheapest dot is outside every cone, so it chooses that.`;
  }
  return differ(answer, preferred)
    ? "The preferred velocity is in no cone, but leads to a wall, so another dot is cheaper."
    : "The preferred velocity is in no cone, so it chooses that.";
}

function ofHalfPlanes(decision: Decision): string {
  if (planesAgainst(decision, decision.answer).length > 0) {
    return "Nothing is allowed: the lines leave no room. It chooses the velocity that oversteps the neighbours' lines least, and keeps to those of walls.";
  }
  const against = planesAgainst(decision, decision.preferred);
  const deciding = decidingPlanes(decision);
  const where = deciding.length > 0 ? `, at the limit set by ${causesOf(deciding)}` : "";
  return against.length > 0
    ? `The preferred velocity is ruled out by ${causesOf(against)}, so it chooses the nearest that is allowed${where}.`
    : "No line rules out the preferred velocity, so it chooses that.";
}

function ofForces(decision: Decision): string {
  const size = ({ push }: { push: Vec }) => Math.hypot(push.x, push.y);
  const [strongest] = factorsOf(decision, "force")
    .filter(({ cause }) => cause !== "self")
    .sort((a, b) => size(b) - size(a));
  return strongest
    ? `The hardest push is from ${causesOf([strongest])}: ${size(strongest).toFixed(2)} m/s².`
    : "Nothing pushes it, so its velocity tends to the preferred one.";
}

function ofNudges(decision: Decision): string {
  const nudges = factorsOf(decision, "nudge");
  const pushes = nudges.filter(({ cause }) => cause === "agent");
  const steers = nudges.length > pushes.length ? "It steers for somebody ahead. " : "";
  return pushes.length > 0
    ? `${steers}It is pushed away from ${causesOf(pushes)}.`
    : `${steers}Nobody is near enough to push it.`;
}

function ofPriority(decision: Decision, { agent }: Inspection): string {
  const nudges = factorsOf(decision, "nudge");
  const stop = nudges.find(({ cause }) => cause === "agent");
  const backsAway = nudges.some(({ cause }) => cause === "self");
  const other = decision.neighbours.find((one) => one.agent === stop?.agent);
  if (!other) {
    return nudges.length > 0
      ? "It gives way to somebody with a higher id."
      : "Nobody with a higher id is in its way, so it chooses the preferred velocity.";
  }
  const ids =
    other.agent < agent
      ? ` (${other.id} against its ${decision.id}), though its number is lower`
      : "";
  return `It ${backsAway ? "backs away from" : "stops for"} agent ${other.agent}, whose id is higher${ids}.`;
}

/** How a method's answer differs from the preferred velocity, in figures. */
export function ofAnyMethod({ preferred, answer }: Choice): string {
  if (!differ(answer, preferred)) {
    return "It chooses the preferred velocity.";
  }
  const turn = Math.round(
    MathUtils.radToDeg(Math.atan2(cross(preferred, answer), dot(preferred, answer))),
  );
  const isTurned = turn !== 0 && differ(preferred, ZERO) && differ(answer, ZERO);
  const side = !isTurned
    ? ""
    : `, ${Math.abs(turn)}° to the ${turn > 0 ? "left" : "right"} of that`;
  return `Its route asks for ${speedOf(preferred)}. It chooses ${speedOf(answer)}${side}.`;
}

const READERS: Record<string, ((decision: Decision, seen: Inspection) => string) | undefined> = {
  separation: ofNudges,
  "social-force": ofForces,
  vo: ofSampling,
  rvo: ofSampling,
  orca: ofHalfPlanes,
  steer: ofNudges,
  priority: ofPriority,
};

/** What the method did. */
export function reasonOf(seen: Inspection): string {
  const { decision, hasWorld, method, state } = seen;
  if (hasWorld && !state) {
    return "It is not in the scene now.";
  }
  if (!decision) {
    return hasWorld
      ? "It has taken no step that could be explained."
      : "The study's stepper does not explain itself. Turn on the guard, or choose another method.";
  }
  if (decision.speed === 0) {
    return "It is fixed, and never moves.";
  }
  return (READERS[method] ?? ofAnyMethod)(decision, seen);
}

/** Why the agent did not move as its method said. Empty if it did. */
export function overrulingOf({ decision, profile, method }: Inspection): string {
  if (!decision) {
    return "";
  }
  const { answer, chosen, guarded, taken, isDriven, hasGuard } = decision;
  const remarks = [];
  if (differ(answer, chosen)) {
    remarks.push(
      isDriven
        ? "It is being carried or led, so the method has no say."
        : `Its profile, ${profile}, follows the method only in part, so the green arrow lies elsewhere.`,
    );
  }
  if (differ(taken, chosen)) {
    const instead = `it takes the white arrow, at ${speedOf(taken)}`;
    if (differ(taken, guarded)) {
      remarks.push(
        method === "pedestrian"
          ? `It does not act on a choice in every step, but keeps to a stride: ${instead}.`
          : `Something other than its method sets its pace in this step: ${instead}.`,
      );
    } else if (hasGuard) {
      remarks.push(
        `The guard overrules the method, to keep clear of a body or a wall: ${instead}.`,
      );
    } else {
      remarks.push(`A wall overrules the method, as walls do even with the guard off: ${instead}.`);
    }
  }
  return remarks.join(" ");
}
