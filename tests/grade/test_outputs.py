"""Gradebooks, the grading services' files, and the Gradescope autograder."""

import base64
import json
import os
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (8),Triple it (91),Current Score
    Points Possible,,,,,5.00,10.00,(read only)
"Doe, Jane",4821,77,jdoe,A,4.50,{},90.00
"Muñoz, José ""Pepe"" ",77,4821,jm,A,,{},
"Absent, Al",78,,al,A,1.00,,20.00
"Excused, Eve",79,,eve,A,1.00,EX,20.00
"""


@pytest.fixture
def canvas(quick):
    files = {"doejane_4821_1_triple-it.cu": quick.RIGHT, "muñoz_77_2_triple-it.cu": quick.BUGGY}
    files |= {
        "al_78_3_essay.pdf": "",
        "eve_79_4_triple-it.cu": quick.RIGHT,
        "new_80_5_triple-it.cu": quick.RIGHT,
    }
    quick.run(quick.export(files))
    return quick


def fill(grader, content, *options, status=0):
    done = grader.culab(
        "gradebook", grader.out, grader.write({"book.csv": content}, ".") / "book.csv", *options
    )
    assert done.returncode == status, done.stderr
    return done.stderr if status else (grader.out / "gradebook.csv").read_bytes()


def with_semicolons(text):
    return text.replace(",", ";").replace("; ", ", ").replace(".", ",").encode()


SAVED = [
    str.encode,
    with_semicolons,
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r").rstrip().encode("cp1252"),
    lambda text: text.replace(",", "\t").encode("utf-16"),
    lambda text: b"sep=;\r\n" + with_semicolons(text),
    lambda text: ("\ufeff" + text).encode("utf-16-be"),
    lambda text: text.replace(",4821,", ", 04821 ,").replace("Student,ID", '"Student", "ID"').encode(),
    lambda text: text.replace("Triple it", "Triple\u00a0It").replace("A,4.50", '"A\nB",4.50').encode(),
    lambda text: text.replace("\n", ",Manual Posting" + "x" * 5000 + "\n", 2).encode(),
    lambda text: ("Grades, spring\n\n" + text.upper() + ",,,\n\n").encode(),
]


def test_a_canvas_gradebook_changes_in_one_column_however_it_was_saved(canvas):
    for saved in SAVED:
        assert fill(canvas, saved(CANVAS.format("", "1.00"))) == saved(CANVAS.format(10, 2))
    said = canvas.culab("gradebook", canvas.out, "book.csv").stdout
    assert "2 replaces 1.00" in said and "new_80: not filled in" in said and "filled 2 of 5" in said


def test_an_unclear_gradebook_is_refused(canvas):
    book = CANVAS.format("", "")
    assert "--column" in fill(canvas, book.replace("Triple it", "Lab 3"), status=2)
    twice = book.replace("Quiz", "Triple it")
    assert "2 columns" in fill(canvas, twice, status=2)
    assert b",4.50,10," in fill(canvas, twice, "--column", "Triple it (91)")
    assert "never closed" in fill(canvas, book + '"x', status=2)
    assert "as CSV" in fill(canvas, canvas.zipped({"xl/workbook.xml": ""}), status=2)
    assert "none of the graded" in fill(canvas, "Username,Triple it\n4821,\n", status=2)


def test_a_moodle_worksheet_is_scaled_and_may_be_translated(quick):
    quick.run(quick.export({"Jane Doe_101_assignsubmission_file/triple-it.cu": quick.BUGGY}))
    book = 'Identifier,"Full name",Grade,"Maximum grade",Comments\n"Participant 101","Jane Doe",{},1.25E+01,"a\nb"\n'
    assert fill(quick, book.format("")) == book.format("2.5").encode()
    book = "Kennung;Name;Bewertung\nTeilnehmer/in101;Jane Doe{}\n"
    assert "--id-column" in fill(quick, book.format(""), status=2)
    assert (
        fill(quick, book.format(""), "--id-column", "Kennung", "--column", "Bewertung")
        == book.format(";2").encode()
    )


def test_a_blackboard_gradebook_matches_folders_by_user_name(quick):
    quick.run(quick.hand_in({"JDoe": quick.BUGGY, "twin": quick.RIGHT}))
    book = '"Username","triple-it [Total Pts: 100 Score] |12"\n"jdoe","{}"\n"twin",""\n"twin",""\n'
    assert fill(quick, book.format("Needs Grading")) == book.format(20).encode()


def test_an_accented_name_matches_in_excels_encodings(quick):
    quick.run(quick.hand_in({"Zoe\u0308 Nun\u0303ez": quick.BUGGY}))
    book = "Full name;Übung 3\nZoë Nuñez;{}\n"
    for encoding in "cp1252", "utf-8-sig", "utf-16":
        filled = fill(quick, book.format("").encode(encoding), "--column", "Übung 3")
        assert filled == book.format(2).encode(encoding)


def test_each_service_gets_its_format_and_no_zero_for_an_unclear_hand_in(quick):
    handins = quick.write({"ann/triple-it.cu": quick.BUGGY, "bob/a.cu": "1", "bob/b.cu": "2"})
    services = ["gradescope", "prairielearn", "classroom", "junit"]
    quick.run(handins, *(f"--export={service}" for service in services))

    def read(service, student):
        (path,) = (quick.out / service / student).iterdir()
        if service == "junit":
            return [[child.tag for child in case] for case in ElementTree.parse(path).iter("testcase")]
        text = path.read_text()
        return json.loads(base64.b64decode(text.removeprefix("result=")) if service == "classroom" else text)

    gradescope, prairielearn, classroom, junit = (read(service, "ann") for service in services)
    assert gradescope["score"] == 2 and gradescope["output_format"] == "text"
    assert [(test["score"], test["max_score"], test["visibility"]) for test in gradescope["tests"]] == [
        (2, 2, "visible"),
        (0, 3, "visible"),
        (0, 5, "after_published"),
    ]
    assert prairielearn["score"] == 0.2 and [test["points"] for test in prairielearn["tests"]] == [2, 0, 0]
    assert (classroom["status"], classroom["max_score"]) == ("fail", 10)
    assert [(test["score"], test["line_no"]) for test in classroom["tests"]] == [(2, 0), (0, 0), (0, 0)]
    assert junit == [[], ["failure"], ["failure"]]

    gradescope, prairielearn, classroom, junit = (read(service, "bob") for service in services)
    assert "score" not in gradescope and "score" not in prairielearn and not prairielearn["gradable"]
    assert (classroom["status"], classroom["max_score"], junit) == ("error", 0, [["skipped"]])


def test_names_and_output_stay_text(grader):
    noisy = "#include <cstdio>\n" + grader.BUGGY.replace(
        "{\n    triple", '{\n    printf("\\033[2J<script>\\a\\xff\\xef\\xbf\\xbf"); // \033[31m\n    triple'
    )
    names = ["=1+1", "<b>", '@x,y"', "\033[31mred", "two\nlines", "x" * 250]
    done = grader.run(
        grader.write({f"{name}/\033]0;<i>.cu": noisy for name in names}),
        "--lab",
        grader.LAB,
        "--export=junit",
    )
    assert {"'=1+1", "<b>", "'@x,y\"", "\\x1b[31mred", "two\\nlines"} < set(grader.scores())
    assert "\033" not in done.stdout + done.stderr + grader.culab("replay", grader.out, "<b>").stdout
    for name, content in grader.written().items():
        assert name.startswith("records/") or not {"\033", "\a"} & set(content.decode())
    assert "\\x1b[2J<script>" in grader.feedback("%3Cb%3E")
    page = (grader.out / "index.html").read_text()
    assert "&lt;b&gt;" in page and not any(tag in page for tag in ("<b>", "<i>", "<script>"))
    assert len([ElementTree.parse(path) for path in grader.out.glob("junit/*/junit.xml")]) == len(names)


def test_json_has_the_grades_and_names_a_source_that_was_passed_over(quick):
    files = {"ann/triple-it.cu": quick.BUGGY, "ann/triple-it_v2.cu": quick.RIGHT, "bob/essay.pdf": ""}
    ann, bob = json.loads(quick.run(quick.write(files), "--format=json").stdout)["grades"]
    assert (ann["score"], ann["remarks"]) == (2, "not graded: triple-it_v2.cu")
    assert (bob["status"], bob["score"]) == ("missing", None)


@pytest.mark.slow
def test_the_autograder_runs_from_its_zip_within_768_mb(grader):
    (grader.lab / "lab.c").rename(grader.course / "inputs.h")
    (grader.lab / "lab.c").write_text('#include "../inputs.h"\n')
    done = grader.culab("autograder", grader.lab, "--out", "a.zip")
    assert done.returncode == 0, done.stderr
    root = grader.write({"submission/mine.cu": grader.BUGGY}, "auto grader")
    with zipfile.ZipFile(grader.folder / "a.zip") as archive:
        assert {"setup.sh", "run_autograder"} <= set(archive.namelist())
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)
    grader.run(grader.write({"submission/triple-it.cu": grader.BUGGY}), "--export=gradescope")
    shutil.rmtree(grader.course)

    stubs = grader.write({"apt-get": "#!/bin/sh\n"}, "stubs")
    (stubs / "apt-get").chmod(0o755)
    environment = {**os.environ, "PATH": f"{stubs}:{os.environ['PATH']}"}
    subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)
    with subprocess.Popen([shutil.copy(root / "source/run_autograder", root)], cwd=root) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0 and usage.ru_maxrss < 768 * 1024 / 3  # of the largest of at most three processes
    results = (root / "results/results.json").read_bytes()
    assert (
        json.loads(results)["score"] == 2
        and results == grader.written()["gradescope/submission/results.json"]
    )
