#version 120
// Row 0 of the picture is row 0 of the framebuffer, so nothing is flipped.
uniform float size;
varying vec2 uv;
varying vec4 color;

void main() {
    uv = gl_MultiTexCoord0.xy;
    color = gl_Color;
    gl_Position = vec4(gl_Vertex.xy * (2.0 / size) - 1.0, 0.0, 1.0);
}
