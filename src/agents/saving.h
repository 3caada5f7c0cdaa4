// Saving and restoring the roster. A copy takes in the other modules' columns, but they code their
// own.

#ifndef AMBLE_AGENTS_SAVING_H
#define AMBLE_AGENTS_SAVING_H

#include "agents/roster.h"
#include "map/map_bytes.h"
#include "nav/saving.h"

// The two halves of a copy; see base/copying.h.
bool am_roster_prepare_copy(roster *to, const roster *from);
void am_roster_commit_copy(roster *to, const roster *from);

// Parts of copying and reading. Each has room for what it writes.
void am_roster_copy_columns(roster *to, const roster *from);
int32_t am_roster_add_blank(roster *all);

// The first leaves a reader with blank agents, for the others to fill in.
void am_code_roster(codec *bytes, roster *all);
void am_code_agent(codec *bytes, roster *all, int32_t index);
void am_code_body(codec *bytes, roster *all, int32_t index);
void am_code_choices(codec *bytes, roster *all, int32_t index);
void am_code_events(codec *bytes, roster *all);

void am_code_velocity(codec *bytes, float_vec *velocity);
void am_code_discs(codec *bytes, disc_index *index, size_t slots);

// What is wrong with a roster that has been decoded, or null: in itself, for which it works out who
// has which slot; and on its map.
const char *am_roster_link(roster *all);
const char *am_roster_fault_on(const roster *all, const navmesh *mesh);

// After restoring one: works out what stored bytes leave out, or may have from another version.
void am_roster_complete(roster *all);

#endif
