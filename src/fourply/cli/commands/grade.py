"""`fourply grade`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from fourply.cli import options
from fourply.cli.progress import progress
from fourply.grading.classroom.seeds import SEED_FILE, new_seed, seed_in
from fourply.support.errors import InputError
from fourply.support.files import expanded, read_text


def command(
    folder: Annotated[
        str,
        Argument(
            metavar="FOLDER", help="A file, folder or zip for each student, or a zip of that."
        ),
    ],
    rubric_file: Annotated[
        str | None,
        Option(
            "--rubric",
            metavar="FILE",
            help="A rubric.toml or a worksheet.toml.  [default: the one that `fourply kit` writes]",
        ),
    ] = None,
    out: Annotated[
        str, Option(metavar="FOLDER", help="For the grades and feedback. Run again to resume.")
    ] = "grades",
    gradebook: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Your exported gradebook or grading worksheet. A copy of it gets the marks.",
        ),
    ] = None,
    column: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="The gradebook's column to fill.  [default: the rubric's title, or the only one]",
        ),
    ] = None,
    replace_marks: Annotated[
        bool, Option("--replace-marks", help="Replace marks that the gradebook already has.")
    ] = False,
    written: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Your marks for worksheets' written answers, as answers.html saves them.",
        ),
    ] = None,
    starter: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Code that you handed out, which makes no two submissions the same.  "
            "[default: the kit's]",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        Option(
            metavar="N",
            help=f"Picks the hidden cases.  [default: the {SEED_FILE} beside the rubric or in "
            "--out, or else a new one]",
        ),
    ] = None,
    afresh: Annotated[
        bool, Option("--afresh", help="Run every submission again, changed or not.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Replace reports that you have edited.")] = False,
    require_confinement: Annotated[
        bool,
        Option(
            "--require-confinement", help="Refuse to run where students' code cannot be confined."
        ),
    ] = False,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Grade a class of programs or worksheets: a spreadsheet, feedback and a summary."""
    # Here, so that --help need not load them.
    from fourply.cli.reports.grade import report_grades, report_worksheets
    from fourply.grading.classroom.class_run import ClassRun
    from fourply.grading.classroom.grades_folder import GradesFolder, is_grades_folder
    from fourply.grading.classroom.reports import Reports, author_of, report_paths
    from fourply.grading.classroom.rubric import load_rubric
    from fourply.grading.classroom.similarity import STARTER, same_code
    from fourply.grading.gradebook.exports import read_gradebook
    from fourply.grading.gradebook.filling import Filling
    from fourply.grading.worksheet.collecting import collect_worksheets, worksheet_for
    from fourply.grading.worksheet.marking import WorksheetRun, require_same_edition
    from fourply.grading.worksheet.reports import ANSWERS, WorksheetReports
    from fourply.grading.worksheet.written import WrittenMarks, read_written
    from fourply.submissions.programs import Submission, collect
    from fourply.workers.class_executor import for_class

    def filling_for(submissions: Sequence[Submission], title: str) -> Filling | None:
        if gradebook is None:
            return None
        if expanded(gradebook).resolve().parent == expanded(out).resolve():
            raise InputError(
                f"{gradebook} is in the output folder, where grading could replace it. Name the "
                "file that you exported, and keep it somewhere else."
            )
        book = read_gradebook(gradebook, column=column, title=title)
        return Filling(book, list(map(author_of, submissions)), replace=replace_marks)

    if gradebook is None and (column is not None or replace_marks):
        raise InputError("--column and --replace-marks need a gradebook. Add --gradebook FILE.")
    if expanded(out).resolve() == expanded(folder).resolve():
        raise InputError(f"{out} holds the submissions. Name another folder with --out.")
    if worksheet := worksheet_for(folder, rubric_file):
        if starter is not None or seed is not None:
            raise InputError("These are worksheets, which have no --starter or --seed.")
        output = GradesFolder(out, force=force)
        sheets, ignored = collect_worksheets(folder)
        require_same_edition(sheets, worksheet)
        marks = WrittenMarks({}) if written is None else read_written(written, worksheet.questions)
        filling = filling_for(sheets, worksheet.title)
        output.begin(None, [*report_paths(sheets, filling), ANSWERS])
        marking = WorksheetRun(sheets, worksheet, output, afresh=afresh)
        with (
            options.executor(threads, cluster) as executor,
            progress("Marking", len(marking.pending)) as advance,
        ):
            marked = WorksheetReports(marking.grade(executor, marks, advance), worksheet, filling)
        output.publish(marked.files())
        report_worksheets(marked, output.path, ignored, marking.resumed, as_json=as_json)
        return
    if written is not None:
        raise InputError(f"--written is for worksheets, and {folder} holds none, or more programs.")
    rubric, output = load_rubric(rubric_file), GradesFolder(out, force=force)
    submissions, ignored = collect(folder, rubric.wanted, skip=is_grades_folder)
    given = STARTER if starter is None else read_text(starter)
    filling = filling_for(submissions, rubric.title)
    if seed is None and rubric_file is not None:
        seed = seed_in(expanded(rubric_file).parent)
    if seed is None:
        seed = seed_in(output.path)
    if seed is None:
        seed = new_seed()
    private = [expanded(path) for path in (folder, out, gradebook) if path is not None]
    if rubric_file is not None:
        private.append(expanded(rubric_file).parent / SEED_FILE)
    with options.executor(threads, cluster) as anywhere:
        executor = for_class(anywhere, required=require_confinement, private=private)
        output.begin(seed, report_paths(submissions, filling))
        run = ClassRun(submissions, rubric, seed, output, afresh=afresh)
        with progress("Grading", len(run.pending)) as advance:
            grades = run.grade(executor, advance)
    reports = Reports(grades, rubric, filling, same_code(submissions, given))
    output.publish(reports.files())
    report_grades(reports, output.path, ignored, run.resumed, as_json=as_json)
