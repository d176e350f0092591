"""Matching CV papers to works with the CVs' DOIs hidden, against the matches that DOIs give."""

from common import data_folder, pqwh, print_rows, scratch_database, sql


def main() -> None:
    paired = data_folder(__doc__) / "openalex" / "br_paired"
    with scratch_database() as database:
        pqwh(database, "ingest", "lattes", paired / "cvs.zip")
        pqwh(database, "ingest", "openalex", *paired.glob("works_*.parquet"))
        pqwh(database, "build")
        known = "select publication_id, openalex_id from publications where match_method = 'doi'"
        truth = dict(sql(database, known))
        sql(database, "update raw.lattes_papers set doi = null")
        pqwh(database, "build")
        found = dict(sql(database, "select publication_id, openalex_id from publications"))
    answered = [paper for paper in truth if found.get(paper)]
    right = sum(found[paper] == truth[paper] for paper in answered)
    print_rows(
        ["Papers with a DOI match", "Matched by title", "Right", "Precision", "Recall"],
        [[len(truth), len(answered), right, right / len(answered), right / len(truth)]],
    )


if __name__ == "__main__":
    main()
