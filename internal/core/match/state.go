package match

import "github.com/contactlens/contactlens/replay"

// State is replay.State.
type State = replay.State
