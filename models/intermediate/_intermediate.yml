models:
  - name: int_current_cvs
    description: One row per person, for their newest CV.
  - name: int_papers
    description: One row per person and dated paper, without repeats.
  - name: int_grant_candidates
    description: One row per list entry and CV with its name, with what else agrees.
  - name: int_grant_links
    description: One row per list entry, with its person or the reason why it has none.
  - name: int_person_years
    description: One row per person and year that gets features.
  - name: int_windowed_counts
    description: One row per person, year and counted criterion with an item by that year.
  - name: int_windowed_coauthors
    description: One row per person and year, with the co-author totals of each window.
  - name: int_windowed_ratios
    description: One row per person, year and ratio criterion, from the year of the first paper.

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
