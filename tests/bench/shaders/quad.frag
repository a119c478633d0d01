#version 120
uniform sampler2D image0;
varying vec2 uv;

void main() {
    gl_FragColor = texture2D(image0, uv);
}
