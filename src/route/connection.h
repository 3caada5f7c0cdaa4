// Whether there is any way from one place to others.
//
// On a map as it was built, its forest of widest ways tells at once. With obstacles or links, two
// floods run towards each other, so it takes little time unless both ends are in large parts that
// are cut off from each other. Barred ground is not heeded.

#ifndef AMBLE_ROUTE_CONNECTION_H
#define AMBLE_ROUTE_CONNECTION_H

#include "route/frontier.h"
#include "route/network.h"

typedef struct flood {
    key_table reached; // triangles
    frontier open;
} flood;

// Its memory is kept from one use to the next. All zeros is ready for `am_connect_from`.
typedef struct connection {
    heap *memory;
    const network *ways;
    const filter *rates;
    const network *seen; // whose doors that are shut for good bar the way; null if no door does
    bool takes_links;
    double width;

    int32_t start; // triangle
    location from;
    flood out, back; // the first goes on from one question to the next
    bool has_failed; // since am_connection_has_failed was last asked
} connection;

// For a way that is nowhere narrower than `width`. The triangle may be NOWHERE.
void am_connect_from(connection *finder, heap *memory, const network *ways, int32_t triangle,
                     location from, double width);

// Has it take the links that the filter allows, too.
void am_connect_by_links(connection *finder, const filter *rates);

// Has it keep out of the doors that seem shut for good in this view of the network, which must last
// as long as the questions do.
void am_connect_by_open_doors(connection *finder, const network *seen);

// If memory runs out it says yes, which may be wrong.
bool am_is_connected(connection *finder, int32_t triangle, location to);

// Whether memory has run out in any question since this was last asked. Whoever owns the finder
// must ask, and report it.
bool am_connection_has_failed(connection *finder);

// As am_is_connected without links, but it may also say yes where only an obstacle is in the way.
bool am_may_be_connected(const navmesh *mesh, int32_t start, location from, int32_t end,
                         location to, double width);

#endif
