// What stands for the page in a program that is built without the viewer.

#include "cli/viewer_page.h"

const unsigned char am_viewer_page[] = "";
