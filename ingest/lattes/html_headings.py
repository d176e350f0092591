"""The sections and headings of the CV page: which are counted, and which are known not to be."""

_BIBLIOGRAPHIC = "Produção bibliográfica"
_TECHNICAL = "Produção técnica"
_DEFENCES = "Participação em bancas de trabalhos de conclusão"
_JURIES = "Participação em bancas de comissões julgadoras"
_SUPERVISED = "Orientações e supervisões concluídas"

# Section anchor, then (heading, subheading), to the kind of the entries below them.
COUNTED_LISTS = {
    "ProducoesCientificas": {
        (_BIBLIOGRAPHIC, "Artigos completos publicados em periódicos"): "journal",
        (_BIBLIOGRAPHIC, "Trabalhos completos publicados em anais de congressos"): "conference",
        (_TECHNICAL, "Produtos tecnológicos"): "technology",
        (_TECHNICAL, "Processos ou técnicas"): "technology",
        (_TECHNICAL, "Demais tipos de produção técnica"): "other_technical",
        # When it is the only technical list, the page leaves out the heading above it.
        (_BIBLIOGRAPHIC, "Demais tipos de produção técnica"): "other_technical",
    },
    "PatentesRegistros": {
        ("Patente", ""): "patent",
        ("Programa de computador", ""): "software",
    },
    "Bancas": {
        (_DEFENCES, "Mestrado"): "masters_board",
        (_DEFENCES, "Teses de doutorado"): "doctoral_board",
        (_JURIES, "Livre docência"): "habilitation_board",
    },
    "Eventos": {
        ("Organização de eventos, congressos, exposições e feiras", ""): "event",
    },
    "Orientacoes": {
        (_SUPERVISED, "Dissertação de mestrado"): "masters_supervision",
        (_SUPERVISED, "Tese de doutorado"): "doctoral_supervision",
        (_SUPERVISED, "Supervisão de pós-doutorado"): "postdoc_supervision",
        (_SUPERVISED, "Iniciação científica"): "undergraduate_supervision",
    },
}

IGNORED_SECTIONS = {
    # These two repeat items that are listed elsewhere.
    "EducacaoPopularizacaoCTA",
    "PotencialInovacao",
    # This repeats, without years, the lines under Atuação Profissional.
    "LinhaPesquisa",
    "Endereco",
    "FormacaoAcademicaLivreDocencia",
    "FormacaoAcademicaPosDoutorado",
    "FormacaoAcademicaPosDoutoradoLivreDocencia",
    "FormacaoComplementar",
    "Idiomas",
    "Licencas",
    "OutrasInformacoesRelevantes",
    "OutrosProjetos",
    "ProjetosDesenvolvimento",
    "ProjetosEnsino",
    "ProjetosExtensao",
}

IGNORED_HEADINGS = {
    "Apresentações de Trabalho",
    "Artigos aceitos para publicação",
    "Assessoria e consultoria",
    "Avaliação de cursos",
    "Capítulos de livros publicados",
    "Concurso público",
    "Demais trabalhos",
    "Desenho industrial",
    "Entrevistas, mesas redondas, programas e comentários na mídia",
    "Livros publicados/organizados ou edições",
    "Marca registrada",
    "Monografia de conclusão de curso de aperfeiçoamento/especialização",
    "Monografias de cursos de aperfeiçoamento/especialização",
    "Orientações de outra natureza",
    "Orientações e supervisões em andamento",
    "Outras participações",
    "Outras produções bibliográficas",
    "Outros tipos",
    "Participação em eventos, congressos, exposições e feiras",
    "Produção artística/cultural",
    "Professor titular",
    "Programas de computador sem registro",
    "Qualificações de Doutorado",
    "Qualificações de Mestrado",
    "Redes sociais, websites e blogs",
    "Resumos expandidos publicados em anais de congressos",
    "Resumos publicados em anais de congressos",
    "Resumos publicados em anais de congressos (artigos)",
    "Textos em jornais de notícias/revistas",
    "Trabalho de conclusão de curso de graduação",
    "Trabalhos de conclusão de curso de graduação",
    "Trabalhos técnicos",
}
