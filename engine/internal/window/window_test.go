//go:build cgo

package window

import "testing"

// X11 counts the cursor in pixels, so the window tests cannot show what macOS and Wayland do.
func TestCursorUnitsBecomePixels(t *testing.T) {
	for pixels, want := range map[Size][2]float32{{200, 100}: {150, 40}, {300, 150}: {225, 60}, {400, 200}: {300, 80}} {
		if x, y := toPixels(Size{200, 100}, pixels)(150, 40); [2]float32{x, y} != want {
			t.Errorf("in %v: got %v,%v, want %v", pixels, x, y, want)
		}
	}
}
