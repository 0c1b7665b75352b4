package ui

import (
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render/canvas"
)

// Label shows text, which wraps.
func (u *UI) Label(text string) { u.addText(labelNode, callSite(), text) }

// Heading is a large label.
func (u *UI) Heading(text string) { u.addText(headingNode, callSite(), text) }

func (u *UI) addText(kind nodeKind, site uintptr, text string) {
	n := u.add(kind, site)
	s := &n.panel.style
	n.label = u.keep(text)
	style := s.textOf(n)
	n.controlWidth = min(textWidth(n.label, style), wrapWidthEm*style.Size)
}

// Button reports whether it has been pressed.
func (u *UI) Button(text string) bool {
	const paddingEm = 2.5
	n := u.add(buttonNode, callSite())
	s := &n.panel.style
	n.value = u.keep(text)
	n.controlWidth = textWidth(n.value, s.text()) + s.em(paddingEm)
	return u.isActivated(n)
}

func (u *UI) isActivated(n *node) bool { return u.mouse.clicked == n || u.keys.confirmed == n }

// Checkbox turns a value on and off, and reports whether it has done so.
func (u *UI) Checkbox(label string, value *bool) (changed bool) {
	return u.checkbox(callSite(), label, notNil(u, "Checkbox", value))
}

func (u *UI) checkbox(site uintptr, label string, value *bool) (changed bool) {
	n := u.addLabelled(checkboxNode, site, label, boxEm)
	changed = u.isActivated(n)
	if changed {
		*value = !*value
	}
	n.on = *value
	return changed
}

// Choice steps an index through some options, and reports whether it has changed it. An index that is out of range shows none.
func (u *UI) Choice(label string, index *int, options ...string) (changed bool) {
	return u.choice(callSite(), label, notNil(u, "Choice", index), options)
}

func (u *UI) choice(site uintptr, label string, index *int, options []string) (changed bool) {
	n := u.addLabelled(choiceNode, site, label, controlWidthEm)
	s := &n.panel.style
	for _, option := range options {
		n.controlWidth = max(n.controlWidth, textWidth(u.keep(option), s.text())+2*s.em(rowHeightEm))
	}
	step := u.stepFor(n)
	if u.isActivated(n) {
		step = 1
	}
	if previous, _, _ := choiceParts(n); u.mouse.clicked == n && previous.Contains(u.mouse.at) {
		step = -1
	}
	old := *index
	isValid := old >= 0 && old < len(options)
	switch {
	case step == 0 || len(options) == 0:
	case isValid:
		*index = (old + step + len(options)) % len(options)
	default:
		*index = 0
	}
	if *index >= 0 && *index < len(options) {
		n.value = u.keep(options[*index])
	}
	return *index != old
}

func choiceParts(n *node) (previous, value, next canvas.Rect) {
	s := &n.panel.style
	previous, value = s.cutStart(n.control, s.em(rowHeightEm))
	next, value = s.cutEnd(value, s.em(rowHeightEm))
	return previous, value, next
}

// KeyButton shows the keys of an action. Once pressed, it waits for the player's next key or button, and returns that. Escape cancels,
// as do five seconds. In every other frame it returns engine.NoKey, which action.Button.Rebind ignores.
func (u *UI) KeyButton(label string, keys ...engine.Key) engine.Key {
	n := u.addLabelled(keyNode, callSite(), label, controlWidthEm)
	s := &n.panel.style
	if u.isNew(n) {
		clear(u.keyLabels) // the player may have changed their keyboard's layout
	}
	n.value = u.keyNames(keys)
	n.controlWidth = max(n.controlWidth, max(textWidth(n.value, s.text()), textWidth(u.KeyPrompt, s.text()))+2*s.em(insetEm))

	k := &u.keys
	if u.isActivated(n) {
		k.waiting = n
		k.waited = 0
	}
	if k.waiting != n {
		return engine.NoKey
	}
	if k.bound == engine.NoKey {
		n.on = true
		n.value = u.KeyPrompt
	} else {
		k.waiting = nil
	}
	return k.bound
}

func (u *UI) keyNames(keys []engine.Key) string {
	if len(keys) == 0 {
		return "—"
	}
	start := len(u.text)
	for i, k := range keys {
		if i > 0 {
			u.text = append(u.text, " / "...)
		}
		if u.keyLabels[k] == "" {
			u.keyLabels[k] = u.app.KeyLabel(k)
		}
		u.text = append(u.text, u.keyLabels[k]...)
	}
	return u.textFrom(start)
}
