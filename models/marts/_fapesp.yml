models:
  - name: fapesp_grants
    description: One row per FAPESP grant. Scholarships count only among the features.
    columns:
      - &process
        name: process
        description: The process number, as YY/NNNNN-D.
        data_tests: [unique, not_null]
      - {name: modality, description: "The funding line as listed."}
      - {name: is_regular, description: "True for a regular grant, in a programme or not."}
      - {name: investigator, description: "The principal investigator (PI)."}
      - {name: investigator_key, description: "The PI's name without case, accents or particles. Namesakes share it."}
      - {name: institution, description: "The host as listed."}
      - {name: institution_key, description: "The host, whichever order its parts were listed in."}
      - {name: major_area, description: "The first level of the area tree."}
      - {name: area, description: "The second level."}
      - {name: subarea, description: "The third level."}
      - {name: subjects, description: "The keywords, without case or accents."}
      - {name: start_date, description: "First day."}
      - {name: end_date, description: "Last day."}
      - {name: months, description: "The duration, rounded."}
      - {name: publications, description: "Publications credited to the grant. NULL if unknown."}
      - {name: counted_on, description: "When they were counted."}
      - {name: outcome_source, description: "`file` or `openalex`."}
      - {name: is_count_undated, description: "True if the papers' dates are not known."}
      - {name: file_id, description: "{{ doc(\"file_id\") }}"}

  - name: fapesp_features
    description: >
      One row per FAPESP grant, with the feature families as of its start. A PI's subjects are
      those of this grant and their earlier ones. NULL is unknown, or a rate of nothing.
    columns:
      - *process
      - {name: area, description: "The grant's area."}
      - {name: publications, description: "The outcome. NULL if unknown."}
      - {name: pub_publications, description: "pubFeat: publications of the PI's ended grants."}
      - {name: pub_productive_grants, description: "pubFeat: those grants with a publication."}
      - {name: pub_most_in_a_grant, description: "pubFeat: the most publications in one of them."}
      - {name: pub_per_grant, description: "pubFeat: publications per ended grant."}
      - {name: pub_productive_share, description: "pubFeat: the share with a publication."}
      - {name: pubcit_articles, description: "pubCitFeat: OpenAlex works of the PI's ended grants."}
      - {name: pubcit_articles_per_year, description: "pubCitFeat: the same, per year since the first."}
      - {name: pubcit_citations, description: "pubCitFeat: their citations by the end of the year before."}
      - {name: pubcit_citations_per_year, description: "pubCitFeat: the same, per year since the first work."}
      - {name: grnt_grants, description: "grntFeat: the PI's earlier grants."}
      - {name: grnt_undergraduate, description: "grntFeat: earlier undergraduate scholarships supervised."}
      - {name: grnt_masters, description: "grntFeat: earlier master's scholarships supervised."}
      - {name: grnt_doctoral, description: "grntFeat: earlier doctoral scholarships supervised."}
      - {name: grnt_postdoc, description: "grntFeat: earlier postdoctoral scholarships supervised."}
      - {name: area_major_areas, description: "areaFeat: distinct major areas of the PI's earlier awards."}
      - {name: area_areas, description: "areaFeat: distinct areas of the PI's earlier awards."}
      - {name: area_subareas, description: "areaFeat: distinct subareas of the PI's earlier awards."}
      - {name: collab_local, description: "collabFeat: distinct associated researchers in earlier awards."}
      - {name: collab_abroad, description: "collabFeat: distinct partners abroad in them."}
      - {name: collab_team_grants, description: "collabFeat: earlier awards with an associated researcher."}
      - {name: collab_coauthors, description: "collabFeat: distinct co-authors of the pubCitFeat works."}
      - {name: collab_coauthors_per_article, description: "collabFeat: co-authors per such work."}
      - {name: inst_a_grants, description: "instFeat_A: the host's earlier grants."}
      - {name: inst_a_publications, description: "instFeat_A: publications of its ended grants."}
      - {name: inst_a_productive, description: "instFeat_A: its ended grants with a publication."}
      - {name: inst_b_institution, description: "instFeat_B: the host, which the study turns into indicators."}
      - {name: inst_c_success_rate, description: "instFeat_C: the productive share of its ended grants."}
      - {name: subj_a_global_mean, description: "subjFeat_A: mean success rate of the PI's subjects, among all ended grants."}
      - {name: subj_a_global_sd, description: "subjFeat_A: standard deviation success rate of the PI's subjects, among all ended grants."}
      - {name: subj_a_global_max, description: "subjFeat_A: maximum success rate of the PI's subjects, among all ended grants."}
      - {name: subj_b_global, description: "subjFeat_B: those rates for the PI's 50 most frequent subjects, among all ended grants."}
      - {name: subj_c_global_mean, description: "subjFeat_C: mean frequency of the PI's subjects, among all grants so far."}
      - {name: subj_c_global_sd, description: "subjFeat_C: standard deviation frequency of the PI's subjects, among all grants so far."}
      - {name: subj_c_global_max, description: "subjFeat_C: maximum frequency of the PI's subjects, among all grants so far."}
      - {name: subj_a_local_mean, description: "subjFeat_A: mean success rate of the PI's subjects, among the PI's ended grants."}
      - {name: subj_a_local_sd, description: "subjFeat_A: standard deviation success rate of the PI's subjects, among the PI's ended grants."}
      - {name: subj_a_local_max, description: "subjFeat_A: maximum success rate of the PI's subjects, among the PI's ended grants."}
      - {name: subj_b_local, description: "subjFeat_B: those rates for the PI's 50 most frequent subjects, among the PI's ended grants."}
      - {name: subj_c_local_mean, description: "subjFeat_C: mean frequency of the PI's subjects, among the PI's grants so far."}
      - {name: subj_c_local_sd, description: "subjFeat_C: standard deviation frequency of the PI's subjects, among the PI's grants so far."}
      - {name: subj_c_local_max, description: "subjFeat_C: maximum frequency of the PI's subjects, among the PI's grants so far."}
