//go:build cgo

package window

import (
	"errors"
	"testing"

	"github.com/scoria/scoria/internal/vk"
)

func TestASurfacesFailureIsToldApart(t *testing.T) {
	if err := withResult(errors.New("vulkan: error creating window surface: -1")); !errors.Is(err, vk.ErrOutOfMemory) {
		t.Errorf("got %v", err)
	}
	if other := errors.New("vulkan: instance is nil"); !errors.Is(withResult(other), other) {
		t.Errorf("got %v", withResult(other))
	}
}
