package ui

import (
	"strings"
	"unicode"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render/canvas"
)

// maxTextBytes keeps an accidental paste of a whole file from stalling every frame.
const maxTextBytes = 4096

// An editor is the state of a field's text. Offsets are in bytes.
type editor struct {
	isActive bool
	// The selection lies between the two.
	caret, anchor int
	// origin is the X on the screen of the text's left end, and scroll how much of the text is hidden there.
	origin, scroll float32
	// idleSince is when the caret last moved, by UI.time. It blinks from then on.
	idleSince float64
}

// TextField edits a line of text. It reports whether it has changed that, and whether the player has pressed Enter.
// While it has the focus, the game gets nothing from the keyboard but the function keys.
func (u *UI) TextField(label string, text *string) (changed, entered bool) {
	return u.textField(callSite(), label, notNil(u, "TextField", text))
}

func (u *UI) textField(site uintptr, label string, text *string) (changed, entered bool) {
	n := u.addLabelled(textNode, site, label, controlWidthEm)
	e := &n.editor
	isFocused := u.focus.widget == n
	if !e.isActive && (isFocused || u.keys.typedInto == n) {
		e.caret, e.anchor = len(*text), len(*text)
		e.idleSince = u.time
	}
	e.isActive = isFocused
	changed = u.edit(n, text)
	n.value = u.keep(*text)
	return changed, u.keys.confirmed == n
}

// isTyping reports whether a widget with the focus takes the keyboard.
func (n *node) isTyping() bool { return n != nil && (n.kind == textNode || n.editor.isActive) }

// edit applies the frame's keystrokes and mouse to a field's text.
func (u *UI) edit(n *node, text *string) (changed bool) {
	e := &n.editor
	e.caret = boundary(*text, e.caret) // the game may have changed it
	e.anchor = boundary(*text, e.anchor)
	before := *e
	if u.keys.typedInto == n {
		for _, stroke := range u.keys.typed {
			changed = u.applyKeystroke(n, text, stroke) || changed
		}
	}
	if u.mouse.held == n && n.control.Contains(u.mouse.pressedAt) {
		u.selectByMouse(n, *text)
	}
	if changed || *e != before {
		e.idleSince = u.time
	}
	return changed
}

func boundary(text string, offset int) int {
	if offset >= len(text) {
		return len(text)
	}
	return canvas.PreviousGrapheme(text, offset+1)
}

func (u *UI) selectByMouse(n *node, text string) {
	e, m := &n.editor, &u.mouse
	point := m.at
	point[0] -= e.origin
	point[1] = 0
	offset := n.panel.style.text().OffsetAt(text, point)
	switch {
	case !m.isDoubleClick:
		e.moveTo(offset, m.pressed != n || m.isShifted)
	case m.pressed == n:
		e.anchor = skipBack(text, offset, isWordRune)
		e.caret = skipForward(text, offset, isWordRune)
	}
}

func (e *editor) moveTo(offset int, selects bool) {
	e.caret = offset
	if !selects {
		e.anchor = offset
	}
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

func (e *editor) selectAll(text string) { e.anchor, e.caret = 0, len(text) }

// replace puts text in place of the selection.
func (e *editor) replace(text *string, with string) (changed bool) {
	from, to := e.selection()
	growth := len(with) - (to - from)
	if growth > 0 && len(*text)+growth > maxTextBytes {
		return false
	}
	changed = with != (*text)[from:to]
	if changed {
		*text = (*text)[:from] + with + (*text)[to:]
	}
	e.moveTo(from+len(with), false)
	return changed
}

func (u *UI) applyKeystroke(n *node, text *string, stroke engine.Keystroke) (changed bool) {
	e := &n.editor
	from, to := e.selection()
	switch stroke.Key {
	case engine.NoKey:
		return !unicode.IsControl(stroke.Rune) && e.replace(text, string(stroke.Rune))
	case engine.KeyLeft, engine.KeyRight:
		isForward := (stroke.Key == engine.KeyRight) != runsRightToLeft(*text, n.panel.style.text())
		switch {
		case from == to || stroke.Shift || stroke.Control:
			e.moveTo(nextStop(*text, e.caret, isForward, stroke), stroke.Shift)
		case isForward:
			e.moveTo(to, false)
		default:
			e.moveTo(from, false)
		}
	case engine.KeyHome:
		e.moveTo(0, stroke.Shift)
	case engine.KeyEnd:
		e.moveTo(len(*text), stroke.Shift)
	case engine.KeyBackspace, engine.KeyDelete:
		if from == to {
			e.caret = nextStop(*text, e.caret, stroke.Key == engine.KeyDelete, stroke)
		}
		return e.replace(text, "")
	default:
		return u.applyShortcut(e, text, stroke)
	}
	return false
}

func (u *UI) applyShortcut(e *editor, text *string, stroke engine.Keystroke) (changed bool) {
	isControl := stroke.Control && !stroke.Alt // on Windows, AltGr is both
	if !isControl && !stroke.Super {
		return false
	}
	from, to := e.selection()
	switch letter := u.letterOf(stroke.Key); letter {
	case "A":
		e.selectAll(*text)
	case "C", "X":
		if from < to {
			u.app.SetClipboard((*text)[from:to])
		}
		return letter == "X" && e.replace(text, "")
	case "V":
		pasted := u.app.Clipboard()
		return pasted != "" && len(pasted) <= maxTextBytes && e.replace(text, oneLine(pasted))
	}
	return false
}

// letterOf follows the player's layout, unless that has no Latin letter there.
func (u *UI) letterOf(k engine.Key) string {
	if label := u.app.KeyLabel(k); len(label) == 1 {
		return label
	}
	return k.String()
}

// oneLine turns line breaks and tabs into spaces, and drops the other control characters.
func oneLine(text string) string {
	text = strings.ReplaceAll(strings.Trim(text, "\r\n"), "\r\n", "\n")
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\t\n\v\f\r\u0085\u2028\u2029", r):
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, text)
}

func runsRightToLeft(text string, style canvas.TextStyle) bool {
	return style.Caret(text, 0).X > style.Caret(text, len(text)).X
}
