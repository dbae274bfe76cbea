import pytest

PLAIN = "name,hold at,add 1 for every,go for it at\nAnn,2,,\nBen,3,4,8\nCy,1,,\n"
AS_SAVED = {
    "loose headings": "Favourite dice game,Your name,Name of your rule,Number to hold at,"
    "Add 1 per,Go for goal at\nHog,Ann,A,2,,\nPig,Ben,B,3,4,8\n,Cy,C,1,,\n",
    "a form": "Timestamp,What is your name?,What do you hold at?,Add 1 for every…,"
    "When do you go for the goal?\n1/2/2027 9:00,Ann,2,none,never\n"
    "1/2/2027 9:01,Ben,3 points,4,8\n1/2/2027 9:01,Cy,1,-,\n",
    "an anonymous form": "ID,Email,Name,Your name,Hold at,Add one for every,Race for the goal at\n"
    "1,anonymous,,Ann,2,,\n2,anonymous,,Ben,3,4,8\n3,anonymous,,Cy,1,,\n",
    "Excel in Germany": "\ufeffName;Hold at;Add 1 for every;Go for it at\r\n"
    "Ann;2,0;;\r\nBen;3;4;8\r\n;;;\r\nCy;1;;\r\n",
    "a title and other columns": "Class 7B\n\nseat\tgo_for_it_at\tNAME\tadd 1 for every\thold at\n"
    "1\t\t Ann \t\t2\n2\t8\tBen\t4\t3\n3\t\tCy\t\t1\n",
}


@pytest.fixture
def rank(pocketpig, tmp_path):
    def run(text, *more):
        (tmp_path / "class.csv").write_bytes(text.encode())
        return pocketpig("compare", "piglet", "best", tmp_path / "class.csv", *more)

    return run


def places_in(said):
    rows = [line.split("  ") for line in said.splitlines() if "% against best" in line]
    return {row[1].strip(): int(row[0]) for row in rows}


def test_a_row_plays_as_the_rule_of_its_numbers(rank, pocketpig):
    by_name = pocketpig("compare", "piglet", "best", "rule-2", "rule-3-4-8", "rule-1", "--csv").out
    for rule, pupil in (("rule-2", "Ann"), ("rule-3-4-8", "Ben"), ("rule-1", "Cy")):
        by_name = by_name.replace(rule, pupil)
    assert rank(PLAIN, "--csv").out == by_name


@pytest.mark.parametrize("form", AS_SAVED)
def test_it_reads_what_people_save(rank, form):
    assert rank(AS_SAVED[form]).out == rank(PLAIN).out != ""


def test_bad_rows_are_named_and_the_rest_ranked(rank):
    ranked = rank(
        f"{PLAIN}Di,lots,,\n,2,,\nEd,,,\nFlo,2.5,,\nTotal,6,4,8\nGus,n/a,,\nHal,2,3,4,5\n"
    )
    assert ranked.status == 1
    assert ranked.out == rank(PLAIN).out
    for fault in (
        "row 5 (Di): 'hold at' must be",
        "row 6: it has no name",
        "row 7 (Ed)",
        "'2.5'",
        "(Total)",
        "(Gus): its first number is missing",
        "(Hal): its cells do not line up",
    ):
        assert fault in ranked.err


def test_a_row_typed_without_the_first_columns_is_not_read_as_someone_elses(rank):
    ranked = rank(AS_SAVED["a form"] + "Late,3,4,8\n")
    assert "row 5 (3): its cells do not line up" in ranked.err
    assert ranked.out == rank(PLAIN).out
    assert {"1", "2"} < set(places_in(rank("When,Name,Hold at\n9:00,1,2\n9:00,2,3\n").out))


def test_pupils_with_one_rule_share_a_place_and_those_with_one_name_stay_apart(rank):
    places = places_in(rank(f"{PLAIN}Di,2,,\nAnn,5,,\nbest,6,,\n").out)
    assert places["Ann"] == places["Di"] < places["Ann (row 6)"] < places["best (row 7)"]
    assert len(places) == 7
    assert " against best  rule-3-4-8\n" in rank(PLAIN).out


def test_names_stay_text(rank, tmp_path):
    text = f"{PLAIN}=1+1,2,,\n\x1b[2J$x^$,4,,\n"
    assert "\n'=1+1," in rank(text, "--csv").out
    ranked = rank(text, "--plot", tmp_path / "class.png")
    assert ranked.status == 0
    assert "\x1b" not in ranked.out


@pytest.mark.parametrize(
    ("text", "fault"),
    [("a,b\n1,2\n", "needs a row of headings"), ("name,hold at\n", "no rows"), ("PK\3\4", "CSV")],
)
def test_a_file_that_is_no_class_is_refused(rank, text, fault):
    assert fault in rank(text).err


def test_a_player_above_best_is_explained(pocketpig):
    said = pocketpig(
        "compare",
        "pig",
        "best",
        "rule-21-8-71",
        "rule-5",
        "rule-8",
        "rule-10",
        "rule-15",
        "rule-20",
    ).out
    above = [name for name, place in places_in(said).items() if place < places_in(said)["best"]]
    assert above
    assert "is ranked above best by gaining more from the others' mistakes" in said
