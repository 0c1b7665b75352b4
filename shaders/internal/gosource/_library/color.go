// Package color has the standard library's pixel types, so that buffers can hold them.
package color

type (
	RGBA    struct{ R, G, B, A uint8 }
	NRGBA   struct{ R, G, B, A uint8 }
	RGBA64  struct{ R, G, B, A uint16 }
	NRGBA64 struct{ R, G, B, A uint16 }
	Gray    struct{ Y uint8 }
	Gray16  struct{ Y uint16 }
	Alpha   struct{ A uint8 }
	Alpha16 struct{ A uint16 }
	CMYK    struct{ C, M, Y, K uint8 }
	YCbCr   struct{ Y, Cb, Cr uint8 }
)
