# type.zsh SHELL starts that shell on a terminal, and types `radialbar LINE` at it for each line of
# standard input, with Tab for each ^.
zmodload zsh/zpty
lines=(${(f)"$(tr ^ '\t')"})

# Shells draw their prompt again as they complete, so wait for the command's end first.
enter() {
    zpty -w shell "$1; echo done''-here"
    zpty -r -m shell screen '*done-here*ready> *' || exit 1
}

TERM=dumb zpty shell $1 -i
zpty -r -m shell screen '*ready> *' || exit 1
for line in $lines; do
    enter "radialbar $line"
done
zpty -w shell exit
while zpty -r shell screen; do :; done
