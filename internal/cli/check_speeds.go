package cli

import (
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/store"
)

const speedStep = fixmath.One / 4

// speedRange is the value of --speeds.
type speedRange struct{ low, high fixmath.Num }

// UnmarshalText reads "LOW..HIGH".
func (r *speedRange) UnmarshalText(text []byte) (err error) {
	low, high, ok := strings.Cut(string(text), "..")
	if !ok || strings.HasPrefix(high, ".") { // 5...7 is not 5 to 0.7
		return fmt.Errorf("%.40q is not two speeds LOW..HIGH, such as 5..10", text)
	}
	if r.low, err = fixmath.Parse(strings.TrimSpace(low)); err != nil {
		return err
	}
	if r.high, err = fixmath.Parse(strings.TrimSpace(high)); err != nil {
		return err
	}
	if r.low > r.high {
		return fmt.Errorf("%v is above %v: give the lower speed first", r.low, r.high)
	}
	return nil
}

// conclusion answers how much speed a level survives, given the last run of the sweep.
func (r *speedRange) conclusion(last checkRun) string {
	switch speed := last.level.Player.Speed; {
	case last.Errors() > 0 && speed == r.low:
		return fmt.Sprintf("The lowest speed with an error is %v, the first that was tried.", speed)
	case last.Errors() > 0:
		return fmt.Sprintf("The lowest speed with an error is %v. None was found from %v to %v.", speed, r.low, r.low+(speed-r.low-1)/speedStep*speedStep)
	case last.Cancelled || last.Buried:
		return fmt.Sprintf("No error was found before the check stopped at speed %v.", speed)
	default:
		return fmt.Sprintf("No error was found at any speed from %v to %v. At %v: %s.", r.low, speed, speed, explain.Verdict(text.English, last.Result))
	}
}

// sweepSpeeds checks at rising speeds, and returns the first run with an error, or else the last.
func (j *checkJob) sweepSpeeds(run checkRun, accepted *acceptance) (checkRun, error) {
	level := run.level
	for _, end := range []store.Overrides{{Speed: &j.Speeds.low}, {Speed: &j.Speeds.high}} {
		if _, err := end.Apply(level.Player); err != nil {
			return run, fmt.Errorf("%s: --speeds: %w", run.name, err)
		}
	}
	last := j.Speeds.high
	if !j.Strict { // which passes no speed that was not proved
		last -= (last - j.Speeds.low) % speedStep
	}
	for speed := j.Speeds.low; ; speed = min(speed+speedStep, last) {
		faster := *level
		faster.Player.Speed, run.level = speed, &faster
		run = j.check(run, accepted)
		if run.Errors() > 0 || run.Buried || j.ctx.Err() != nil || speed == last {
			return run, nil
		}
		j.prose(j.env).printf("%s", run.headline())
		if !run.WholeFloor {
			j.env.warn(run.extent())
		}
	}
}
