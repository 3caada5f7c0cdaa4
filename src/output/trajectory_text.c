// Trajectories as text: CSV, and the format of the Jülich pedestrian data archive.

#include "output/csv.h"
#include "output/trajectory_format.h"

enum {
    LENGTH_DECIMALS = 4,
    TIME_DECIMALS = 6,
    RATE_DECIMALS = 12,
};

// Writes a number with at most so many decimals, and then a separator. Unlike printf it ignores
// the locale, and it is several times as fast, which is most of the cost of a trajectory.
static void put_number(FILE *stream, double number, int decimals, char separator) {
    double scale = 1;
    for (int i = 0; i < decimals; i++) {
        scale *= 10;
    }
    int64_t scaled = round_nearest(number * scale);
    if (scaled < 0) {
        putc_unlocked('-', stream);
        scaled = -scaled;
    }
    for (; decimals > 0 && scaled % 10 == 0; decimals--) {
        scaled /= 10;
    }

    char digits[24];
    int count = 0;
    do {
        digits[count++] = (char)('0' + scaled % 10);
        scaled /= 10;
    } while (scaled > 0 || count <= decimals);
    while (count-- > 0) {
        putc_unlocked(digits[count], stream);
        if (count == decimals && count > 0) {
            putc_unlocked('.', stream);
        }
    }
    putc_unlocked(separator, stream);
}

static bool begin_csv(trajectory *out, problem *trouble) {
    fputs("frame,time,id,crowd,floor,x,y,z,radius\n", out->file.stream);
    return am_output_check(&out->file, trouble);
}

static bool write_csv(trajectory *out, const amble_frame *picture, problem *trouble) {
    FILE *stream = out->file.stream;
    for (size_t i = 0; i < picture->count; i++) {
        const amble_frame_row *row = &picture->rows[i];
        put_number(stream, (double)out->frame_number, 0, ',');
        put_number(stream, picture->time, TIME_DECIMALS, ',');
        put_number(stream, row->agent, 0, ',');
        am_csv_put_text(stream, out->def.scene->crowds[row->crowd].name);
        am_csv_put_text(stream, am_floor_name(out->def.scene, row->floor));
        put_number(stream, row->position.x, LENGTH_DECIMALS, ',');
        put_number(stream, row->position.y, LENGTH_DECIMALS, ',');
        put_number(stream, row->height, LENGTH_DECIMALS, ',');
        put_number(stream, row->radius, LENGTH_DECIMALS, '\n');
    }
    return am_output_check(&out->file, trouble);
}

// PedPy searches the header for words such as "in m", so none of the user's text goes there.
static bool begin_juelich(trajectory *out, problem *trouble) {
    fputs("# framerate: ", out->file.stream);
    put_number(out->file.stream, 1 / out->def.interval, RATE_DECIMALS, ' ');
    fputs("fps\n# id frame x/m y/m z/m\n", out->file.stream);
    return am_output_check(&out->file, trouble);
}

static bool write_juelich(trajectory *out, const amble_frame *picture, problem *trouble) {
    FILE *stream = out->file.stream;
    for (size_t i = 0; i < picture->count; i++) {
        const amble_frame_row *row = &picture->rows[i];
        put_number(stream, row->agent, 0, ' ');
        put_number(stream, (double)out->frame_number, 0, ' ');
        put_number(stream, row->position.x, LENGTH_DECIMALS, ' ');
        put_number(stream, row->position.y, LENGTH_DECIMALS, ' ');
        put_number(stream, row->height, LENGTH_DECIMALS, '\n');
    }
    return am_output_check(&out->file, trouble);
}

const trajectory_format am_csv_format = {.begin = begin_csv, .write = write_csv};
const trajectory_format am_juelich_format = {.begin = begin_juelich, .write = write_juelich};
