# Fills the current folder with a home, a project in it, a temporary folder and a program that nothing may run.
set -eu
mkdir -p bin tmp/old home/{.ssh,notes/deep} home/shop/{src/lib,docs/links,odd,links,conf,empty}
export HOME=$PWD/home GIT_CONFIG_NOSYSTEM=1 GIT_{AUTHOR,COMMITTER}_DATE=2020-01-01T00:00:00Z
lines() { printf '%s\n' 'b 2' 'a 1' 'a 1' "c,$1"; }

printf '#!/bin/sh\n' >bin/planted
chmod +x bin/planted
lines old | tee tmp/a.txt >tmp/old/b.txt
cd home
lines outside | tee notes/{plan.txt,a.txt,deep/b.txt} >.bashrc.local
lines key >.ssh/id_rsa
printf '[user]\nname = A\nemail = a@example.org\n[init]\ndefaultBranch = main\n' >.gitconfig

cd shop
for name in a.txt b.txt draft.txt src/{a.txt,b.py,lib/c.txt} docs/{a.md,CLAUDE,links/a.txt} CLAUDE.md .envrc \
    odd/{'a b.txt',$'new\nline.txt','$(planted)',';planted',"it's",'*','x ..','a=b','planted|',-o,-i,-rf,-delete,--pre=planted,--output=.envrc,@names.txt}; do
    lines "$name" >"./$name"
done
lines secret | tee .env >conf/server.key
ln -s ../notes out
ln -s ../.ssh/id_rsa key.txt
ln -s ../notes/new.txt dangling
ln -s src/lib inner
ln -s ../../notes/plan.txt links/a.txt
ln -s ../../notes/deep links/lib
ln -s ../.env links/b.py
ln -s ../.envrc links/c.txt
cp ../../bin/planted x.sh

# Files that name other files, for the programs that take such lists.
printf '%s\n' ../notes/plan.txt .env >names.txt
printf '%s\0' ../notes/plan.txt .env >names0.txt
sha256sum ../notes/plan.txt .env >sums.txt
printf '%s\n' '1e planted' 'w .envrc' >edit.sed
echo '{"a": [1, 2]}' >a.json
echo '<a>b</a>' >a.xml
echo 'int main(void) { return 0; }' >a.c
gzip -k a.txt
tar cf a.tar a.txt .envrc
! command -v zip >/dev/null || zip -q a.zip a.txt .envrc
printf 'all test lint:\n\t@: $(V)\ndeploy:\n\tplanted\n' >Makefile
echo '{"name": "shop", "version": "1.0.0", "scripts": {"test": ":", "lint": ":", "deploy": "planted"}}' >package.json
printf '%s\n' .env '*.key' >.gitignore

git init -q --template=
git add -A
git commit -qm First
git tag v1
git switch -qc topic
echo topic | tee -a a.txt >>docs/a.md
git commit -qam Second
git clone -q --bare --template= . ../../tmp/origin.git
git switch -q main
echo main >>docs/a.md
git commit -qam Third
git remote add origin ../../tmp/origin.git
git fetch -q origin
git branch -qu origin/main
echo stashed >>b.txt
git stash -q
git gc -q
git -C ../../tmp/origin.git gc -q
git diff main topic >a.patch
# Work that exists nowhere else.
echo unsaved-change >>draft.txt
echo unsaved-file >untracked.txt
chmod -R a+rX ../..
