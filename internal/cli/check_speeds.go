package cli

import (
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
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

// verdict answers how much speed a level survives, given the last run of the sweep.
func (r *speedRange) verdict(last checkRun) string {
	switch speed := last.level.Player.Speed; {
	case last.Errors() > 0 && speed == r.low:
		return fmt.Sprintf("The lowest speed with an error is %v, the first that was tried.", speed)
	case last.Errors() > 0:
		return fmt.Sprintf("The lowest speed with an error is %v. None was found from %v to %v.", speed, r.low, speed-speedStep)
	case last.Cancelled || last.Buried:
		return fmt.Sprintf("No error was found before the check stopped at speed %v.", speed)
	default:
		return fmt.Sprintf("No error was found at any speed from %v to %v.", r.low, speed)
	}
}
