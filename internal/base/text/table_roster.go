package text

// The project file.
var (
	MappingProject        = Phrase{"the project file", "项目文件"}
	MappingHero           = Phrase{"a hero", "英雄"}
	MappingAccepted       = Phrase{"an accepted finding", "已忽略的问题"}
	HeroLacks             = Phrase{"a hero needs {1}", "英雄缺少{1}"}
	AcceptedLacks         = Phrase{"an accepted finding needs {1}", "已忽略的问题缺少{1}"}
	ProjectListWanted     = Phrase{`{1} needs a list with "- " before each entry, not {2}`, "{1} 应是每项以“- ”开头的列表，而不是{2}"}
	ProjectListTooLong    = Phrase{"{1} is over the limit of {2} entries", "{1} 的条目数超过了上限 {2}"}
	ProjectTooLarge       = Phrase{"the file is over the limit of {1} MB for a project file", "文件超过了项目文件的大小上限 {1} MB"}
	ProjectSecondDocument = Phrase{"a second document starts here, but a project file holds one", "从这里开始是第二个 YAML 文档，但项目文件只能有一个"}
	ProjectValueBlank     = Phrase{"{1} is blank", "{1} 不能为空"}
	HeroRepeated          = Phrase{"there is already a hero called {1}", "已经有一个名为{1}的英雄"}
	HeroUnfit             = Phrase{"the hero {1}: {2}", "英雄{1}：{2}"}
)
