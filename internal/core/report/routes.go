package report

import (
	"context"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/routes"
)

// routeTable is the seconds that a hero walks between every two places.
type routeTable struct {
	Title, Corner, Error string
	Places               []string
	Rows                 [][]badge
}

// routes returns nil for a level with fewer than two places.
func (r heroCheck) routes() *routeTable {
	if len(r.given.Places) < 2 {
		return nil
	}
	shown := &routeTable{Title: r.lang.Say("Seconds of walking"), Corner: r.lang.Say("from ↓ to →")}
	table, err := routes.Between(context.Background(), r.level, r.given.Places)
	if err != nil {
		shown.Error = text.EscapeLines(r.lang.Error(err))
	}
	for from, row := range table {
		cells := make([]badge, len(row))
		for to, route := range row {
			if route != nil {
				cells[to].Text = explain.Seconds(route.Seconds)
			} else if from != to {
				cells[to] = badge{r.lang.Say("no way"), bad}
			}
		}
		shown.Places, shown.Rows = append(shown.Places, text.Escape(r.given.Places[from].Name)), append(shown.Rows, cells)
	}
	return shown
}
