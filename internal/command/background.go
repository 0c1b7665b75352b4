package command

import (
	"errors"
	"fmt"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/resource"
)

// minBackgroundUpload is the size from which a new resource is filled in the background. A smaller upload
// delays a frame by less than a wait between queues would, and must not be held up behind a large one.
const minBackgroundUpload = 1 << 20

// MarkAsBackground has the list run beside the frame, where the device has a queue for that. The list must be empty.
func (l *List) MarkAsBackground() { l.isBackground = true }

// MarkAsUpload is for an empty list that will fill a new resource with some bytes. If they are many, it runs in the background.
func (l *List) MarkAsUpload(size int) { l.isBackground = size >= minBackgroundUpload }

// uploadPieceSize lets a few staging buffers serve an upload of any size, and the device copy one while the host fills the next.
const uploadPieceSize = 16 << 20

// Upload is Write for an empty list and a new buffer. It submits all but the last piece of the data.
func (l *List) Upload(dst resource.Span, data []byte) {
	l.MarkAsUpload(len(data))
	for len(data) > uploadPieceSize && l.err == nil {
		l.Write(dst, data[:uploadPieceSize])
		l.err = l.Submit(Semaphores{})
		data = data[uploadPieceSize:]
		dst.Start += uploadPieceSize
		dst.Length -= uploadPieceSize
	}
	l.Write(dst, data)
}

// chooseQueue returns the queue for what has been recorded.
func (l *List) chooseQueue() driver.QueueKind {
	store := l.queue.store
	switch {
	case l.isBackground && store.HasQueue(driver.TransferQueue) && l.onlyUploads():
		return driver.TransferQueue
	case l.isBackground && store.HasQueue(driver.ComputeQueue):
		return driver.ComputeQueue
	}
	return driver.MainQueue
}

// onlyUploads leaves out copies within the device, which the transfer queue makes more slowly than the others.
func (l *List) onlyUploads() bool {
	if len(l.dispatches)+len(l.passes) > 0 {
		return false
	}
	for i := range l.transfers {
		if !l.transfers[i].staged {
			return false
		}
	}
	return len(l.transfers) > 0
}

// A background list refuses what only the main queue can do, on every device alike.
var errBackgroundPass = errors.New("a Background list cannot draw; record render passes in another list")

// checkBackground returns an error if the list is a background one, and a transfer needs the main queue.
func (l *List) checkBackground(t *transfer) error {
	if !l.isBackground {
		return nil
	}
	for _, p := range [...]resource.Subresource{t.dst.part, t.src.part} {
		if p.Image != nil && (format.Of(p.Format).HasDepth() || p.Samples > 1 || t.kind == blitImage) {
			return fmt.Errorf("a Background list cannot copy or clear a depth or multisampled image, or blit; use another list for %s", p.Name)
		}
	}
	return nil
}
