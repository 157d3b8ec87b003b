package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
)

// verdictRow is one line of the verdict table.
type verdictRow struct {
	ID                         string // of the section that it leads to
	Level, Hero, Radius, Speed string
	Verdict                    badge
	Limit                      string   // the speeds that were proved and broken
	Counts                     []badge  // of the findings
	Gaps                       []string // what the check left out
	Import                     string   // that the level differs from its scene
	Scope                      *badge   // that the verdict is about what was imported

	errors, muchLeftOut bool
}

type badge struct {
	Text string
	Tone tone
}

func (r heroCheck) row(id string) verdictRow {
	row := verdictRow{
		ID: id, Level: plain.Line(r.given.Name), Hero: plain.Line(r.Name), Radius: r.Radius.String(), Speed: r.Speed.String(),
		Limit: explain.Verdict(r.lang, r.Result), Gaps: r.gaps(), errors: r.Result.Errors() > 0,
	}
	if count := r.given.warningCount(); count > 0 {
		row.Import = r.lang.Say(text.ReportSeeWarnings, strconv.Itoa(count))
	}
	if c := r.given.Coverage; c != nil && r.Result.Verdict != check.NoVerdict {
		row.Scope, row.muchLeftOut = &badge{Text: c.Scope().In(r.lang)}, c.MuchLeftOut()
		if !c.Whole() {
			row.Scope.Tone = warning
		}
	}
	switch r.Result.Verdict {
	case check.Safe:
		row.Verdict = badge{r.lang.Say(text.ReportSafe), good}
	case check.Breaks:
		row.Verdict = badge{r.lang.Say(text.ReportBreaks), bad}
	case check.Unknown:
		row.Verdict = badge{r.lang.Say(text.ReportUnknown), warning}
	default:
		row.Verdict = badge{r.lang.Say(text.ReportNoVerdict), neutral}
	}
	count := func(n int, t tone, one, several text.Phrase) {
		if n == 1 {
			row.Counts = append(row.Counts, badge{r.lang.Say(one), t})
		} else if n > 1 {
			row.Counts = append(row.Counts, badge{r.lang.Say(several, strconv.Itoa(n)), t})
		}
	}
	count(r.Result.Errors(), bad, text.ReportOneError, text.ReportErrors)
	count(len(r.Result.Findings)-r.Result.Errors(), warning, text.ReportOneWarning, text.ReportWarnings)
	count(r.Accepted, neutral, text.ReportOneAccepted, text.ReportAccepted)
	if len(row.Counts) == 0 {
		row.Counts = []badge{{r.lang.Say(text.ReportNoneFound), neutral}}
	}
	return row
}

// gaps names all that keeps a check from being complete.
func (r heroCheck) gaps() (gaps []string) {
	add := func(applies bool, gap string) {
		if applies {
			gaps = append(gaps, gap)
		}
	}
	var allowed []string
	for _, kind := range r.given.Allowed {
		allowed = append(allowed, explain.Kind(r.lang, kind))
	}
	add(r.level.Player.Solver == physics.Swept, r.lang.Say(text.ReportSwept))
	add(r.Result.Buried, r.lang.Say(text.ReportBuried))
	add(r.Result.Cancelled, r.lang.Say(text.ReportStopped))
	add(r.Result.OutOfBudget, r.lang.Say(text.ReportOutOfBudget))
	add(!r.Result.WholeFloor && !r.Result.Buried, r.lang.Say(text.ReportPartOfFloor))
	add(len(allowed) > 0, r.lang.Say(text.ReportAllowed, strings.Join(allowed, r.lang.Say(text.ListComma))))
	add(r.Result.Omitted > 0, r.lang.Say(text.ReportOmitted, strconv.Itoa(check.MaxFindings), strconv.Itoa(r.Result.Omitted)))
	return gaps
}

func uncheckedRow(lang text.Lang, level levelSection) verdictRow {
	reason, _, _ := strings.Cut(level.Error, "\n")
	row := verdictRow{ID: level.ID, Level: level.Name, Verdict: badge{lang.Say(text.ReportUnchecked), neutral}, Limit: reason}
	if len(level.Heroes) > 0 {
		row.Verdict.Text = lang.Say(text.ReportIncomplete)
	}
	return row
}

// headline sums the table up. It is good only if every row is proved, complete and without errors.
func headline(lang text.Lang, rows []verdictRow) (string, tone) {
	var safe, breaks int
	var errors, gaps bool
	for _, row := range rows {
		switch row.Verdict.Tone {
		case good:
			safe++
		case bad:
			breaks++
		}
		errors, gaps = errors || row.errors, gaps || len(row.Gaps) > 0
	}
	total := strconv.Itoa(len(rows))
	switch {
	case !slices.ContainsFunc(rows, func(row verdictRow) bool { return row.Counts != nil }):
		return lang.Say(text.ReportNothingChecked), warning
	case breaks == 1 && len(rows) == 1:
		return lang.Say(text.ReportOneBreaks), bad
	case breaks > 0:
		return lang.Say(text.ReportSomeBreak, strconv.Itoa(breaks), total), bad
	case errors:
		return lang.Say(text.ReportOtherErrors), bad
	case safe == 0:
		return lang.Say(text.ReportNoneProved), warning
	case safe < len(rows):
		return lang.Say(text.ReportSomeProved, strconv.Itoa(safe), total), warning
	case slices.ContainsFunc(rows, func(row verdictRow) bool { return row.muchLeftOut }):
		return lang.Say(text.UnityProvedInPart), warning
	case gaps:
		return lang.Say(text.ReportProvedWithGaps), warning
	}
	return lang.Say(text.ReportAllProved), good
}
