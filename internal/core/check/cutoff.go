package check

import (
	"context"

	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/levels"
)

// The causes of a [CutOff].
const (
	Narrow    Cause = "narrow"     // every way has a passage that is narrower than the body
	WalledOff Cause = "walled-off" // there is no way for a body of any size
)

// cutOffs returns a finding for each place that the body cannot walk to. Its input leads up to the passage to blame.
func cutOffs(ctx context.Context, level *levels.Level, places []routes.Place) (findings []Finding) {
	body := level.Player
	for _, cut := range routes.CutOffs(ctx, level, places) {
		f := Finding{
			Kind: CutOff, Cause: Narrow, Position: cut.At, Place: cut.Name, Colliders: cut.Colliders, Input: cut.Input,
			Radius: body.Radius, Step: body.Speed.Mul(body.DT), Size: cut.Width,
		}
		if cut.Colliders == nil {
			f.Cause = WalledOff
		}
		findings = append(findings, f)
	}
	return findings
}
