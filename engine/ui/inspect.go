package ui

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

// maxGroup is the most entries that a group opens to. Longer arrays are split into ranges.
const maxGroup = 100

// Inspect edits the struct that value points to, and reports whether it has changed it. Outside a panel it makes one of its own.
//
// It shows the fields that the calling package can assign to: bools, numbers, strings, vectors, colours, integers with names from
// a String method, and the structs, arrays, slices and pointers that hold those. A tag says more, with options between commas:
//
//	`ui:"0..1"`          a range, which gives a number a slider; "0.." has no top
//	`ui:"Low|High"`      names for an integer's values, from 0
//	`ui:"color"`         a vector is a colour, as it is if its name ends in Color, Colour or Tint
//	`ui:"-"`             hidden
func (u *UI) Inspect(title string, value any) (changed bool) {
	site := callSite()
	v := reflect.ValueOf(value)
	switch {
	case v.Kind() != reflect.Pointer || v.Type().Elem().Kind() != reflect.Struct:
		u.fail(fmt.Errorf("a call of Inspect needs a pointer to a struct, and was given a %T", value))
		return false
	case v.IsNil():
		u.fail(fmt.Errorf("a call of Inspect was given a nil %T", value))
		return false
	}
	in := inspector{UI: u, pkg: u.types.packageAt(site)}
	contents := func() {
		if title != "" {
			u.addText(headingNode, site, title)
		}
		u.fill(u.add(columnNode, site), func() { in.fields(v.Elem()) })
	}
	if u.parent != nil {
		contents()
	} else {
		u.inspectorPanel(title, contents)
	}
	return in.changed
}

// inspectorPanel is denser than a menu, and stands beside the frame's earlier ones.
func (u *UI) inspectorPanel(name string, contents func()) {
	theme := u.Theme
	u.Theme.TextSize *= 0.875
	u.Theme.HeadingSize *= 0.75
	u.Theme.Spacing /= 2
	u.Panel(name, PanelConfig{Anchor: TopRight, Offset: mgl32.Vec2{-u.inspectorsWidth, 0}}, contents)
	u.Theme = theme
	u.inspectorsWidth += u.Bounds().Width/(u.Scale*u.screenScale) + theme.Spacing
}

// An inspector is one call of Inspect. Its widgets are known by their index in the struct or array, in place of a call site.
type inspector struct {
	*UI
	pkg     string
	changed bool
}

func (in *inspector) fields(v reflect.Value) {
	for _, f := range in.types.fieldsOf(v.Type(), in.pkg) {
		value := v.Field(f.index)
		value = reflect.NewAt(value.Type(), value.Addr().UnsafePointer()).Elem() // which can be set, though it is not exported
		switch {
		case f.problem != "":
			in.note(uintptr(f.index), f.name, f.problem)
		case f.isEmbedded:
			in.fields(value)
		default:
			in.value(uintptr(f.index), f.name, value, f.fieldTag)
		}
	}
}

func (in *inspector) value(site uintptr, label string, v reflect.Value, tag *fieldTag) {
	changed := false
	switch v.Kind() {
	case reflect.Bool:
		on := v.Bool()
		changed = in.checkbox(site, label, &on)
		if changed {
			v.SetBool(on)
		}
	case reflect.String:
		changed, _ = in.textField(site, label, (*string)(v.Addr().UnsafePointer()))
	case reflect.Pointer:
		if v.IsNil() {
			in.note(site, label, "nil")
		} else {
			in.value(site, label, v.Elem(), tag)
		}
	case reflect.Struct:
		in.group(site, label, func() { in.fields(v) })
	case reflect.Array, reflect.Slice:
		if in.isVector(v.Type(), tag) {
			in.vector(site, label, v, tag)
		} else {
			in.group(site, label, func() { in.elements(v, 0, v.Len(), tag) })
		}
	default:
		changed = in.scalar(site, label, number{Value: v, low: tag.low, high: tag.high}, tag)
	}
	in.changed = in.changed || changed
}

func (in *inspector) scalar(site uintptr, label string, v number, tag *fieldTag) (changed bool) {
	names := in.types.namesOf(v.Type(), tag)
	if index := slices.Index(names.values, v.float()); index >= 0 {
		changed = in.choice(site, label, &index, names.names)
		if changed {
			v.set(names.values[index])
		}
		return changed
	}
	if !isFinite(tag.high - tag.low) {
		return in.numberField(site, label, v)
	}
	before := v.bits()
	if moved, isMoved := in.slider(site, label, v.float(), sliderRange{low: tag.low, high: tag.high, isWhole: !v.CanFloat()}); isMoved {
		v.set(moved)
	}
	return v.bits() != before
}

func (in *inspector) isVector(t reflect.Type, tag *fieldTag) bool {
	return t.Kind() == reflect.Array && t.Len() >= 2 && t.Len() <= 4 && isNumber(t.Elem()) && len(in.types.namesOf(t.Elem(), tag).names) == 0
}

func (in *inspector) vector(site uintptr, label string, v reflect.Value, tag *fieldTag) {
	n := in.addLabelled(vectorNode, site, label, numberWidthEm*float32(v.Len()))
	n.on = tag.isColor && v.Len() >= 3
	low := tag.low
	if n.on {
		n.labelWidth += n.panel.style.em(boxEm + insetEm)
		low = max(low, 0)
	}
	in.fill(n, func() {
		for i := range v.Len() {
			component := number{Value: v.Index(i), low: low, high: tag.high}
			in.changed = in.numberField(uintptr(i), "", component) || in.changed
			n.color[i] = float32(component.float())
		}
	})
}

func (in *inspector) elements(v reflect.Value, from, to int, tag *fieldTag) {
	span := 1
	for (to-from-1)/span >= maxGroup {
		span *= maxGroup
	}
	for i := from; i < to; i += span {
		start := len(in.text)
		in.text = strconv.AppendInt(in.text, int64(i), 10)
		if span == 1 {
			in.value(uintptr(i), in.textFrom(start), v.Index(i), tag)
			continue
		}
		end := min(i+span, to)
		in.text = strconv.AppendInt(append(in.text, "–"...), int64(end-1), 10)
		in.group(uintptr(i), in.textFrom(start), func() { in.elements(v, i, end, tag) })
	}
}

// group starts closed, and looks inside only once it is opened. So a cycle goes no deeper than the player follows it.
func (in *inspector) group(site uintptr, label string, contents func()) {
	in.fill(in.add(columnNode, site), func() {
		n := in.add(groupNode, site)
		s := &n.panel.style
		n.label = in.keep(label)
		n.controlWidth = n.indent + s.em(indentEm) + textWidth(n.label, s.text())
		switch step := in.stepFor(n); {
		case in.isActivated(n):
			n.isOpen = !n.isOpen
		case step != 0:
			n.isOpen = step > 0
		}
		if n.isOpen {
			in.depth++
			contents()
			in.depth--
		}
	})
}

// note shows what cannot be edited.
func (in *inspector) note(site uintptr, label, text string) {
	n := in.addLabelled(noteNode, site, label, 0)
	n.value = text
	n.controlWidth = textWidth(text, n.panel.style.text())
}
