package check

// stage is a part of a check.
type stage int

const (
	exploring stage = iota
	digging
	deepening
	proving
	limiting
	bracketing
	stages
)

// progress turns how far each stage has got into one number that never falls.
type progress struct {
	tell    func(done, total int64) // may be nil
	weights [stages]int64
	stage   stage
	told    int64
}

// plan gives each stage its usual share of the time.
func (p *progress) plan(proves, brackets bool) {
	p.weights = [stages]int64{exploring: 50, digging: 200, deepening: 100}
	if proves {
		p.weights[proving] = 650
	}
	if brackets {
		p.weights[limiting], p.weights[bracketing] = 1000, 500
	}
}

func (p *progress) begin(next stage) {
	p.stage = next
	p.show(0, 1)
}

// show reports on the present stage.
func (p *progress) show(done, total int) {
	if p.tell == nil {
		return
	}
	var before, all int64
	for s, weight := range p.weights {
		all += weight
		if stage(s) < p.stage {
			before = all
		}
	}
	p.told = max(p.told, before+p.weights[p.stage]*int64(done)/int64(max(total, done, 1)))
	p.tell(p.told, all)
}
