"""The method in short, and the help that ships inside the program."""

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.language import tr


def grades_table() -> Table:
    return Table(
        tr("The grades"),
        [tr("Grade"), tr("Counts as"), tr("What it calls for")],
        [
            [f"1 {tr('normal')}", tr("fit (1–2)"), tr("nothing")],
            [f"2 {tr('satisfactory')}", tr("fit (1–2)"), tr("use without restriction")],
            [
                f"3 {tr('unfit for normal operation')}",
                tr("unfit (3–4)"),
                tr("restricted use until repair"),
            ],
            [f"4 {tr('emergency')}", tr("unfit (3–4)"), tr("stop use")],
        ],
    )


def columns_table() -> Table:
    return Table(
        tr("What the file needs: a row for each object"),
        [tr("Column"), tr("Holds")],
        [
            ["object_id", tr("The object's id.")],
            [
                "true_grade",
                tr("The inspected grade: 1–4, I–IV or its name. Empty if not yet inspected."),
            ],
            ["predicted_grade", tr("One of these three is enough: the model's grade,")],
            ["score", tr("or any number that puts the objects in order,")],
            [
                "p_normal, p_satisfactory, p_unfit, p_emergency",
                tr("or its probabilities. Curves, cut-offs and deferring need a score or these."),
            ],
            [
                tr("any other column"),
                tr("Optional: the model's name, latitude and longitude, a photograph, material."),
            ],
        ],
        note=tr(
            "Other names and layouts are recognised too. If something is unclear, you will be "
            "asked."
        ),
    )


def reading_rules() -> Prose:
    return prose(
        tr(
            "Text files may use commas, semicolons, tabs, pipes or spaces, and a decimal comma. "
            "Title rows and empty rows are passed over. Probabilities may be percentages."
        ),
        tr(
            "Grades may come on another scale: bridges' five states, the US 0–9 rating, EMS-98, "
            "xBD or a 0–100 index. You choose the scale: it is never guessed. The true grade may "
            "be the worst of several columns. A file with a confusion matrix of counts opens too."
        ),
        tr(
            "A GIS layer opens as a table does: GeoJSON, GeoPackage, KML or a Shapefile. Rows that "
            "share an id may be photographs or elements: the object then goes by its worst part."
        ),
        tr(
            "An invalid row stops the reading until you mend it or choose to leave it out. The "
            "button with the file's name always shows what was read, and how."
        ),
        tr("The limits are 10 million rows, 1,000 columns, 200 models and 2 GB."),
    )


def other_keys() -> list[tuple[str, str]]:
    """Return the keys that belong to no menu, each with what it does."""
    return [
        (tr("Move between controls"), "Tab, Shift+Tab"),
        (tr("List the objects in a matrix cell"), "← → ↑ ↓, Enter"),
        (tr("Move the cut-off"), "← →, Shift+← →, PgUp, PgDn, Home, End"),
        (tr("Copy a table or a plot"), "Ctrl+C"),
        (tr("Sort by the current column"), "Alt+S"),
    ]


def method() -> Prose:
    return prose(
        tr(
            "A miss is an unfit object (true grade 3 or 4) that the model graded 1 or 2. The "
            "model meets the miss limit if the exact one-sided upper bound of its miss rate "
            "(Clopper-Pearson) is within the allowed rate, and fails if the lower bound is above "
            "it. Otherwise it is not proven."
        ),
        tr(
            "The scale is split into seven yes-or-no problems: three that form a hierarchy, and "
            "each grade against the rest. In the hierarchy the better condition is positive, so "
            "a false positive is always the dangerous error. An object is positive when its "
            "score is at or above the cut-off. The balanced cut-off is the one with the largest "
            "Youden index J."
        ),
        tr(
            "The choice between nMCC and F1 follows O. Solovei, B. Solovei and Y. Riabchun, “An "
            "approach to evaluate a classification model to predict a construction object's "
            "state”, CEUR Workshop Proceedings, vol. 3896. The paper judges at the point with no "
            "false positives; where J is much lower there than at its best, the balanced cut-off "
            "is used instead. The tolerance is a convention, not a result of the paper."
        ),
        tr(
            "A rule splits objects into those to inspect and those to defer. An inspected object "
            "costs one inspection. A deferred one keeps its grade, or takes grade 2 if the model "
            "gave a worse one, and costs what the table says. The advice is the cheapest rule, of "
            "any model, that keeps the miss limit. To allow for that choice, the chance of a "
            "broken promise is divided among the models."
        ),
        tr(
            "The screening cut-off is the order-statistic rule of Neyman-Pearson classification "
            "(Tong, Feng and Li, 2018). Intervals are exact for shares, DeLong's for AUC, and a "
            "seeded percentile bootstrap for F1, nMCC and cost. Models are compared on the objects "
            "that both graded, by DeLong's and McNemar's tests, with Holm's adjustment."
        ),
        Text(tr("A dash stands for a figure that is undefined. It does not mean 0."), "note"),
    )


def three_jobs() -> Prose:
    return prose(
        Text(tr("Decide on a vendor's model, and sign a report"), "heading"),
        tr(
            "Open the model's output. If your inspected grades are in a file of their own, choose "
            "“Join predictions and inspections”. On Overview, set the allowed miss rate and read "
            "the verdict. Enter your own costs on Cost. Decision then sets the rules side by side: "
            "record yours there, press “Export report”, and save the PDF."
        ),
        Text(tr("Start from your own register"), "heading"),
        tr(
            "Open a table of your objects' columns and inspected grades, and press “Build baseline "
            "models”. Tick only the columns that are known before an inspection. Compare then says "
            "whether a vendor's model beats them."
        ),
        Text(tr("Pick the best of several models"), "heading"),
        tr(
            "Open one file with a model column, or add each model's file to the project. Compare "
            "ranks the models by the cost of their best rule, and says whether the lead could be "
            "chance."
        ),
        Text(tr("See the misses"), "heading"),
        tr(
            "Any list of objects can be seen as a map or as photographs. Draw round an area on the "
            "map to make it a group. Press Enter to enlarge a photograph, or to correct its grade."
        ),
        Text(tr("Plan a season, and check it"), "heading"),
        tr(
            "Plan lists the uninspected objects that the rule inspects, and audits the rest. Set a "
            "budget, issue the plan, and write the crews' sheets. On Field results, bring the "
            "filled sheets back, and see whether it worked."
        ),
        Text(tr("Enter or correct a grade"), "heading"),
        tr(
            "Ctrl+F finds any object and opens its card, and so does a click on its id in any "
            "list. Press 1 to 4, then Enter. A correction keeps the old grade, the reason and your "
            "name."
        ),
        Text(tr("Good to know"), "heading"),
        tr(
            "Red and ▲ mean unfit objects passed as fit, and nothing else. Click a matrix cell to "
            "list its objects. Rest the pointer on a figure for its meaning. Right-click a table "
            "to copy it, or a plot to copy or save it. The program never uses the network."
        ),
    )
