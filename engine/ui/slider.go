package ui

import (
	"math"
	"strconv"

	"github.com/scoria/scoria/render/canvas"
)

// Slider moves a value from low to high, and reports whether it has changed it. The mouse gives round numbers, about a
// hundredth of the range apart or finer, and keys step by about a twentieth. A value outside the range stays until the player moves it.
func (u *UI) Slider(label string, value *float32, low, high float32) (changed bool) {
	value = notNil(u, "Slider", value)
	moved, isMoved := u.slider(callSite(), label, float64(*value), sliderRange{low: float64(low), high: float64(high)})
	changed = isMoved && float32(moved) != *value
	if changed {
		*value = float32(moved)
	}
	return changed
}

// SliderInt is Slider for whole numbers.
func (u *UI) SliderInt(label string, value *int, low, high int) (changed bool) {
	value = notNil(u, "SliderInt", value)
	moved, isMoved := u.slider(callSite(), label, float64(*value), sliderRange{low: float64(low), high: float64(high), isWhole: true})
	if !isMoved {
		return false
	}
	old := *value
	*value = clamp(int(moved), min(low, high), max(low, high))
	if moved >= float64(max(low, high)) { // the largest ints do not survive being floats
		*value = max(low, high)
	}
	return *value != old
}

// A sliderRange runs backwards if low is above high.
type sliderRange struct {
	low, high float64
	isWhole   bool
}

func (r sliderRange) length() float64 { return math.Abs(r.high - r.low) }

// slack keeps a range such as 0.1 to 1.1, whose float32 ends are not quite that, from counting as less than 1.
const slack = 1.0001

// decimals is how many tell a hundred positions apart.
func (r sliderRange) decimals() int {
	if r.isWhole {
		return 0
	}
	const most = 12
	return int(clamp(2-math.Floor(math.Log10(r.length()*slack)), 0, most))
}

// keyStep is the first of 1, 2, 5, 10, 20 and so on, or their tenths, that crosses the range in at most 20 steps.
func (r sliderRange) keyStep() float64 {
	least := r.length() / 20 / slack
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range [...]float64{1, 2, 5, 10} {
		if step*factor >= least {
			step *= factor
			break
		}
	}
	if r.isWhole {
		step = max(step, 1)
	}
	return math.Copysign(step, r.high-r.low)
}

func (r sliderRange) clamp(value float64) float64 {
	return clamp(value, min(r.low, r.high), max(r.low, r.high))
}

func (r sliderRange) snap(value float64) float64 {
	if value != r.clamp(value) || value == r.low || value == r.high {
		return r.clamp(value)
	}
	return r.clamp(roundTo(value, r.decimals()))
}

func roundTo(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale)/scale + 0 // adding zero turns -0 into 0
}

// slider returns the value, and whether the player has moved it.
func (u *UI) slider(site uintptr, label string, value float64, r sliderRange) (float64, bool) {
	n := u.addLabelled(sliderNode, site, label, controlWidthEm)
	s := &n.panel.style
	n.valueWidth = max(textWidth(u.format(r.low, r), s.text()), textWidth(u.format(r.high, r), s.text()), s.em(2.25)) + s.em(insetEm)
	n.controlWidth = max(n.controlWidth, n.valueWidth+s.em(controlWidthEm/2))

	area, track, _ := sliderParts(n)
	step := u.stepFor(n)
	isDragged := u.mouse.held == n && area.Contains(u.mouse.pressedAt)
	isMoved := (isDragged || step != 0) && r.length() > 0 && !math.IsInf(r.length(), 0)
	switch {
	case isMoved && isDragged:
		fraction := float64(clamp((u.mouse.at[0]-s.along(track, 0))*s.forward()/track.Width, 0, 1))
		value = r.snap(r.low*(1-fraction) + r.high*fraction)
	case isMoved:
		value = r.snap(r.clamp(value) + float64(step)*r.keyStep())
	}
	n.value = u.format(value, r)
	n.fraction = float32(clamp((value-r.low)/(r.high-r.low), 0, 1))
	return value, isMoved
}

func (u *UI) format(value float64, r sliderRange) string {
	start := len(u.text)
	u.text = strconv.AppendFloat(u.text, value, 'f', r.decimals(), 64)
	return u.textFrom(start)
}

// sliderParts returns the area that can be dragged, and within it the track that the knob's centre runs along.
// The value has what is left, which is nothing where room is short.
func sliderParts(n *node) (area, track, value canvas.Rect) {
	const leastAreaEm = 3
	s := &n.panel.style
	area = n.control
	if area.Width-n.valueWidth >= s.em(leastAreaEm) {
		value, area = s.cutEnd(area, n.valueWidth)
	}
	return area, inset(area, s.em(knobEm)/2, 0), value
}
