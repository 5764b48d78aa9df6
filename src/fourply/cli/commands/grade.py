"""`fourply grade`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from fourply.cli import options
from fourply.cli.progress import progress
from fourply.grading.classroom.seeds import SEED_FILE, new_seed, seed_in
from fourply.support.errors import InputError
from fourply.support.files import expanded


def command(
    folder: Annotated[
        str,
        Argument(
            metavar="FOLDER", help="A file, folder or zip for each student, or a zip of that."
        ),
    ],
    rubric_file: Annotated[
        str | None,
        Option("--rubric", metavar="FILE", help="[default: the one that `fourply kit` writes]"),
    ] = None,
    out: Annotated[
        str, Option(metavar="FOLDER", help="For the grades and feedback. Run again to resume.")
    ] = "grades",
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
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Grade a class: a spreadsheet, feedback for each student, and the commonest bugs."""
    # Here, so that --help need not load them.
    from fourply.cli.reports.grade import report_grades
    from fourply.grading.classroom.class_run import ClassRun
    from fourply.grading.classroom.grades_folder import GradesFolder, is_grades_folder
    from fourply.grading.classroom.reports import SPREADSHEET, SUMMARY, feedback_paths, report_files
    from fourply.grading.classroom.rubric import load_rubric
    from fourply.submissions.programs import collect

    rubric = load_rubric(rubric_file)
    if expanded(out).resolve() == expanded(folder).resolve():
        raise InputError(f"{out} holds the submissions. Name another folder with --out.")
    output = GradesFolder(out, force=force)
    submissions, ignored = collect(folder, rubric.wanted, skip=is_grades_folder)
    if seed is None and rubric_file is not None:
        seed = seed_in(expanded(rubric_file).parent)
    if seed is None:
        seed = seed_in(output.path)
    if seed is None:
        seed = new_seed()
    output.begin(seed, [SPREADSHEET, SUMMARY, *feedback_paths(submissions)])
    run = ClassRun(submissions, rubric, seed, output, afresh=afresh)
    with (
        options.executor(threads, cluster) as executor,
        progress("Grading", len(run.pending)) as advance,
    ):
        grades = run.grade(executor, advance)
    output.publish(report_files(grades, rubric))
    report_grades(grades, rubric, output.path, ignored, run.resumed, as_json=as_json)
