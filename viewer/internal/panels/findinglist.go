package panels

import "github.com/contactlens/contactlens/internal/screen/draw"

type findingList struct{}

func (findingList) declare(p *pass, area draw.Rect) {
	p.ui.Column("findings", area, func() { checkPage{}.declare(p) })
}

type checkDetails struct{}

func (checkDetails) declare(p *pass, area draw.Rect) { inspector{}.declare(p, area) }

func chosenAdvice(p *pass) bool { return false }
