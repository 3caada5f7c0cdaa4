// Writes a table for each kind of detail, in which each thing has a row for each variant.

#include "variants/variant_report.h"

#include "page/data_link.h"
#include "page/page.h"
#include "report/detail_tables.h"

#include <string.h>

enum {
    LISTED_PER_KIND = 40, // of each run
    MOST_THINGS = MAX_MEASURES,
};

// Things that have the same quantities.
typedef struct thing_list {
    const amble_detail *items[MOST_THINGS];
    size_t count;
    bool is_cut_short;
} thing_list;

void am_write_estimate(FILE *page, const estimate *found, int decimals) {
    if (found->runs == 0) {
        fputs("<td>–", page);
        return;
    }
    fprintf(page, "<td class=\"figure%s\">%s%.*f", is_clear_change(found) ? " marked" : "",
            found->is_bound ? "≥" : "", decimals, found->value.mean);
    if (found->value.high > found->value.mean) {
        fprintf(page, " <small>±%.*f</small>", decimals, found->value.high - found->value.mean);
    }
}

void am_offer_estimate(FILE *page, const char *variant, const estimate *found) {
    am_data_text(page, variant);
    description change = is_exact_change(found) ? found->change : am_describe_sample((sample){0});
    DATA_ROW(page, (double)found->runs, found->is_bound ? NAN : found->value.mean, found->value.low,
             found->value.high, change.mean, change.low, change.high, found->value.mean);
}

static void note(thing_list *things, const amble_detail *thing) {
    for (size_t i = 0; i < things->count; i++) {
        if (strcmp(things->items[i]->name, thing->name) == 0) {
            return;
        }
    }
    if (things->count < MOST_THINGS) {
        things->items[things->count++] = thing;
    }
}

// Those that are among the busiest of any run.
static thing_list list_details(const variant_set *set, detail_kind kind) {
    thing_list things = {0};
    for (size_t seed = 0; seed < set->seeds; seed++) {
        for (const variant_runs *own = set->items; own < ARRAY_END(*set); own++) {
            const amble_detail *picked[LISTED_PER_KIND];
            size_t used = am_details_pick(own->runs[seed].details, kind, picked, LISTED_PER_KIND);
            things.is_cut_short |= used > LISTED_PER_KIND;
            for (size_t i = 0; i < used && i < LISTED_PER_KIND; i++) {
                note(&things, picked[i]);
            }
        }
    }
    return things;
}

// Every variant of a batch has the same measures.
static thing_list list_measures(const variant_set *set, bool lines) {
    const variant_runs *first = &set->items[0];
    thing_list things = {0};
    for (size_t i = 0; i < first->scene->measures.count; i++) {
        const named_measure *measure = &first->scene->measures.items[i];
        if (is_line_measure(measure) == lines) {
            things.items[things.count++] =
                am_kept_detail(first->runs, KIND_OF_MEASURES, measure->name);
        }
    }
    return things;
}

static void write_rows(FILE *page, const variant_set *set, const amble_detail *thing) {
    for (size_t variant = 0; variant < set->count; variant++) {
        fputs(variant + 1 < set->count ? "<tr class=\"same\">" : "<tr>", page);
        am_page_wrap(page, "<th><b>", variant == 0 ? thing->name : "", "</b>");
        am_page_wrap(page, "<td class=\"text\">", set->items[variant].label, "");
        for (size_t i = 0; i < thing->readings.count; i++) {
            estimate found = am_estimate(set, variant, (figure_id){thing->kind, thing->name, i});
            am_write_estimate(page, &found, thing->readings.quantities[i].decimals);
        }
        putc('\n', page);
    }
}

static void offer_rows(FILE *page, const variant_set *set, const amble_detail *thing) {
    for (size_t i = 0; i < thing->readings.count; i++) {
        for (size_t variant = 0; variant < set->count; variant++) {
            estimate found = am_estimate(set, variant, (figure_id){thing->kind, thing->name, i});
            am_data_text(page, thing->name);
            am_data_text(page, thing->readings.quantities[i].name);
            am_offer_estimate(page, set->items[variant].label, &found);
        }
    }
}

static void write_table(FILE *page, const variant_set *set, const thing_list *things) {
    const amble_detail *first = things->items[0];
    fputs("<div class=\"wide\"><table class=\"full dense paired\">\n<thead><tr><th><th>", page);
    am_write_quantities(page, first->readings.quantities, first->readings.count);
    fputs("\n<tbody>", page);
    for (size_t i = 0; i < things->count; i++) {
        write_rows(page, set, things->items[i]);
    }
    fputs("</table></div>\n", page);
    if (things->is_cut_short) {
        fputs("<p>These are the busiest. <code>--measure</code> gives any other a column.</p>\n",
              page);
    }

    am_data_begin(page, first->kind, "name,figure," ESTIMATE_HEADER);
    for (size_t i = 0; i < things->count; i++) {
        offer_rows(page, set, things->items[i]);
    }
    am_data_end(page);
}

void am_write_variant_tables(FILE *page, const variant_set *set) {
    for (detail_kind kind = DETAIL_CROWD; kind < DETAIL_KINDS; kind++) {
        thing_list things = list_details(set, kind);
        if (things.count > 0) {
            am_write_detail_heading(page, set->items[0].scene, kind);
            write_table(page, set, &things);
        }
    }
    for (int lines = 1; lines >= 0; lines--) {
        thing_list things = list_measures(set, lines);
        if (things.count > 0) {
            fprintf(page, "<h3>Measured %s</h3>\n", lines ? "lines" : "areas");
            write_table(page, set, &things);
        }
    }
}
