models:
  - name: int_current_cvs
    description: One row per person, for their newest CV.
  - name: int_papers
    description: One row per person and dated paper, without repeats.
  - name: int_paid_years
    description: One row per PQ process and year paid, with that year's level.
  - name: int_grant_entries
    description: One row per PQ entry, which is a row of a list or a process that was paid.
  - name: int_name_matches
    description: One row per listed name and CV whose name could be the same person's.
  - name: int_grant_candidates
    description: One row per entry and such a CV, with what else agrees.
  - name: int_name_links
    description: One row per entry with a candidate, with the person that the evidence picks.
  - name: int_grant_links
    description: One row per entry, with its grant and its person or the reason why it has none.
  - name: int_merged_ids
    description: One row per merged OpenAlex id, with the id that survives.
  - name: int_works
    description: One row per OpenAlex work, from its newest record.
  - name: int_paper_matches
    description: One row per CV paper that has an OpenAlex work.
  - name: int_matched_works
    description: One row per matched paper, with what OpenAlex adds to it.
  - name: int_covered_years
    description: One row per person and year for which OpenAlex has enough of their papers.
  - name: int_covered_fields
    description: The same rows, with the OpenAlex fields of the area that the person had then.
  - name: int_yearly_networks
    description: One row per person and year of publication, with their co-authors' reach.
  - name: int_citation_totals
    description: One row per person and year, with citations, h-index and i10 at its end.
  - name: int_windowed_citations
    description: One row per covered person, year and citation criterion.
  - name: int_windowed_works
    description: One row per covered person, year and other OpenAlex criterion.
  - name: int_person_years
    description: One row per person and year that gets features.
  - name: int_windowed_counts
    description: One row per person, year and counted criterion with an item by that year.
  - name: int_windowed_coauthors
    description: One row per person and year, with the co-author totals of each window.
  - name: int_windowed_ratios
    description: One row per person, year and ratio criterion, from the year of the first paper.
  - name: int_fapesp_works
    description: One row per OpenAlex work and FAPESP process that it acknowledges.
  - name: int_fapesp_outcomes
    description: One row per count or paper of a process, from its latest source.
  - name: int_fapesp_events
    description: One row per ended grant and day on which more of its outcome became known.
  - name: int_fapesp_subjects
    description: One row per grant and subject that its PI had worked on by then.
  - name: int_fapesp_careers
    description: One row per grant, with the features that need no outcome.

unit_tests:
  - name: items_fall_on_the_right_side_of_each_window_edge
    model: int_windowed_counts
    given:
      - input: ref('int_person_years')
        rows: [{lattes_id: p, year: 2020}]
      - input: ref('activities')
        format: csv
        rows: |
          lattes_id,criterion,start_year,end_year
          p,after_y,2021,2021
          p,y,2020,2020
          p,y_less_4,2016,2016
          p,y_less_5,2015,2015
          p,y_less_9,2011,2011
          p,y_less_10,2010,2010
          p,over_first_edge,2015,2016
          p,over_second_edge,2010,2011
          p,over_all,2000,2030
    expect:
      format: csv
      rows: |
        criterion,last5,prior5,earlier
        y,1,0,0
        y_less_4,1,0,0
        y_less_5,0,1,0
        y_less_9,0,1,0
        y_less_10,0,0,1
        over_first_edge,1,1,0
        over_second_edge,0,1,1
        over_all,1,1,1

  - name: a_coauthor_counts_once_in_each_window
    model: int_windowed_coauthors
    given:
      - input: ref('int_person_years')
        rows: [{lattes_id: p, year: 2020}]
      - input: ref('coauthorships')
        format: csv
        rows: |
          lattes_id,coauthor,year,papers
          p,A,2009,1
          p,A,2010,1
          p,A,2015,1
          p,A,2016,2
          p,A,2020,3
          p,B,2020,1
          p,C,2021,9
    expect:
      rows:
        - shared_papers_last5: 6
          coauthor_years_last5: 3
          coauthors_last5: 2
          coauthors_prior5: 1
          coauthor_years_earlier: 2
          coauthors_earlier: 1
