package unity

// rectTransform is what a RectTransform has beyond a Transform. Unity works the x and y of its position
// out from these, and saves stale values or zeros in m_LocalPosition.
type rectTransform struct {
	anchorMin, anchorMax, pivot [2]float32
	offset, sizeDelta           [2]float32
	hasOffset                   bool // the file has m_AnchoredPosition

	size [2]float32 // known once it is placed
}

// with returns a copy with a field applied, since the instances of a prefab share the original.
func (r rectTransform) with(d *decoder, key string, f field) *rectTransform {
	switch key {
	case "m_AnchorMin":
		d.vector(f, r.anchorMin[:])
	case "m_AnchorMax":
		d.vector(f, r.anchorMax[:])
	case "m_Pivot":
		d.vector(f, r.pivot[:])
	case "m_SizeDelta":
		d.vector(f, r.sizeDelta[:])
	case "m_AnchoredPosition":
		d.vector(f, r.offset[:])
		r.hasOffset = true
	}
	return &r
}

// placeRect sets the position of an object with a RectTransform, after that of its parent. A parent
// without one counts as a rectangle of no size.
func (h *hierarchy) placeRect(o *object) {
	placed, parent := *o.rect, rectTransform{}
	if o.parent != none && h.objects[o.parent].rect != nil {
		parent = *h.objects[o.parent].rect
	}
	for axis := range 2 {
		span := placed.anchorMax[axis] - placed.anchorMin[axis]
		placed.size[axis] = mul(parent.size[axis], span) + placed.sizeDelta[axis]
		if placed.hasOffset {
			anchor := placed.anchorMin[axis] + mul(span, placed.pivot[axis])
			o.position[axis] = mul(parent.size[axis], anchor-parent.pivot[axis]) + placed.offset[axis]
		}
	}
	o.rect = &placed
}
