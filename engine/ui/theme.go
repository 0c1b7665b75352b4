package ui

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders/sl"
)

// A Theme is how panels look. Start from [DefaultTheme]. Sizes are in pixels at a scale of 1, and colours are linear with straight alpha.
type Theme struct {
	// A nil Font is the canvas's default, and a nil HeadingFont is Font. Headings are bold where the font has weights.
	Font, HeadingFont *canvas.Font
	// TextSize also sets the size of widgets.
	TextSize, HeadingSize float32 `ui:"8..48"`
	// Padding is inside a panel's edge, Spacing between widgets, and Radius that of their corners.
	Padding, Spacing, Radius float32 `ui:"0..32"`

	// Faint is for what matters less than Text, such as arrows and scroll bars.
	Text, Faint mgl32.Vec4 `ui:"color"`
	// Backdrop covers the screen behind a modal panel.
	Panel, Backdrop mgl32.Vec4 `ui:"color"`
	// Control fills buttons and tracks, and Field what is typed into or picked from. They should be opaque, since outlines lie under them.
	Control, Field mgl32.Vec4 `ui:"color"`
	// Accent marks what is on or selected, and Focus outlines what has the focus.
	Accent, Focus mgl32.Vec4 `ui:"color"`
}

// DefaultTheme returns a dark one.
func DefaultTheme() Theme {
	return Theme{
		TextSize:    16,
		HeadingSize: 24,
		Padding:     16,
		Spacing:     8,
		Radius:      6,
		Text:        srgb(0xe9ebf0, 1),
		Faint:       srgb(0x9aa1b0, 1),
		Panel:       srgb(0x1d2027, 0.99),
		Backdrop:    srgb(0x000000, 0.7),
		Control:     srgb(0x363b48, 1),
		Field:       srgb(0x121419, 1),
		Accent:      srgb(0xe8833a, 1),
		Focus:       srgb(0xffc48a, 1),
	}
}

func srgb(hex uint32, alpha float32) mgl32.Vec4 {
	bytes := mgl32.Vec3{float32(hex >> 16), float32(hex >> 8 & 0xff), float32(hex & 0xff)}
	return sl.FromSRGB(bytes.Mul(1.0 / 0xff)).Vec4(alpha)
}

// A style is a theme in the screen's pixels, with the direction of the layout.
type style struct {
	Theme
	scale       float32
	rightToLeft bool
}

func (u *UI) style() style {
	s := style{Theme: u.Theme, scale: u.Scale * u.screenScale, rightToLeft: u.RightToLeft}
	s.HeadingFont = cmp.Or(s.HeadingFont, s.Font)
	s.TextSize *= s.scale
	s.HeadingSize *= s.scale
	s.Padding = s.pixels(s.Padding)
	s.Spacing = s.pixels(s.Spacing)
	s.Radius = s.pixels(s.Radius)
	return s
}

// pixels scales a length. It and em round, which keeps edges sharp.
func (s *style) pixels(length float32) float32 { return sl.Round(length * s.scale) }
func (s *style) em(length float32) float32     { return sl.Round(length * s.TextSize) }

// The sizes of widgets and their parts, in ems.
const (
	rowHeightEm    = 2
	listPaddingEm  = 0.25
	listRowEm      = 1.75
	controlWidthEm = 12 // of a slider, field or list, unless there is more room
	wrapWidthEm    = 26 // the most by which a label widens its panel
	textPaddingEm  = 0.25
	insetEm        = 0.6
	knobEm         = 1.125
	boxEm          = 1.375
	indentEm       = 1.125
	highlightEm    = 0.3 // by which it is wider than its row on each side
	scrollbarEm    = 0.75
)

func (s *style) text() canvas.TextStyle {
	return canvas.TextStyle{Font: s.Font, Size: s.TextSize, Color: s.Text}
}

// textOf is for a label or a heading.
func (s *style) textOf(n *node) canvas.TextStyle {
	const bold = 700
	if n.kind == headingNode {
		return canvas.TextStyle{Font: s.HeadingFont, Size: s.HeadingSize, Weight: bold, Color: s.Text}
	}
	return s.text()
}

// The rest of the package works from the start of a row to its end, and these say which side each is.

// cutStart splits a rectangle into a part of some width at its start, and the rest.
func (s *style) cutStart(r canvas.Rect, width float32) (part, rest canvas.Rect) {
	part, rest = r, r
	part.Width = width
	rest.Width -= width
	if s.rightToLeft {
		part.X += rest.Width
	} else {
		rest.X += width
	}
	return part, rest
}

func (s *style) cutEnd(r canvas.Rect, width float32) (part, rest canvas.Rect) {
	rest, part = s.cutStart(r, r.Width-width)
	return part, rest
}

// forward is the sign of X towards the end.
func (s *style) forward() float32 {
	if s.rightToLeft {
		return -1
	}
	return 1
}

// along returns the X at a fraction of the way from the start to the end.
func (s *style) along(r canvas.Rect, fraction float32) float32 {
	return r.X + r.Width*(0.5+s.forward()*(fraction-0.5))
}

// mirrored takes an alignment in which Left is the start.
func (s *style) mirrored(align canvas.Align) canvas.Align {
	align = min(align, canvas.Right)
	if s.rightToLeft {
		return canvas.Right - align
	}
	return align
}
