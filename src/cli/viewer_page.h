// The viewer's page, which the build makes from viewer/ and puts into the program.

#ifndef AMBLE_CLI_VIEWER_PAGE_H
#define AMBLE_CLI_VIEWER_PAGE_H

// HTML that lacks only the element with the scenario, and the end tags. It is empty in a program
// that was built without the viewer.
extern const unsigned char am_viewer_page[];

#endif
