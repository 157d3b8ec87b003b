package cli

import (
	"encoding/json"

	"github.com/contactlens/contactlens/internal/core/desync"
)

// resultLine is what verify and diff print with --json.
type resultLine struct {
	Result   string          `json:"result"`
	Tick     *int64          `json:"tick,omitempty"`
	Unit     json.RawMessage `json:"unit,omitempty"`
	Collider *int            `json:"collider,omitempty"`
	Field    string          `json:"field,omitempty"`
	A        json.RawMessage `json:"a,omitempty"`
	B        json.RawMessage `json:"b,omitempty"`
}

func (e *env) printResult(r *desync.Result) error {
	var d desync.Divergence
	line := resultLine{Result: "differs"}
	switch {
	case r.Mismatch != nil:
		d, line.Tick = r.Mismatch.Divergence, &r.Mismatch.Tick
	case r.Levels != nil:
	case r.Checked():
		return printJSON(e, resultLine{Result: "same"})
	default:
		return printJSON(e, resultLine{Result: "unchecked"})
	}
	if r.Levels != nil {
		d = desync.Divergence{Subject: r.Levels.Subject, Field: "level", A: r.Levels.A, B: r.Levels.B}
	}
	line.Field, line.A, line.B = d.Field, json.RawMessage(d.A), json.RawMessage(d.B)
	switch {
	case d.IsCollider:
		line.Collider = &d.Collider
	case d.Numbered:
		line.Unit = json.RawMessage(d.Unit)
	case d.Unit != "":
		line.Unit, _ = json.Marshal(d.Unit) // any string can be encoded
	}
	if err := printJSON(e, line); err != nil {
		return err
	}
	return errMismatch
}
