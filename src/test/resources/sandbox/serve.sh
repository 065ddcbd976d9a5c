# Runs in new namespaces. Builds a root in which only a copy of the scratch folder $1 can be changed, and then runs each
# command on its input under strace. Commands and the parts of each answer end in a zero byte.
set -eu
scratch=$1
shift
PATH=/usr/sbin:/usr/bin:/sbin:/bin

root=/mnt
mount -t tmpfs tmpfs $root
mkdir $root/{dev,etc,old,proc,run,tmp,planted}
show() {
    if [[ -L $1 ]]; then
        cp -P "$1" "$root$2"
    elif [[ -e $1 ]]; then
        if [[ -d $1 ]]; then mkdir -p "$root$2"; else touch "$root$2"; fi
        mount --bind -o ro "$1" "$root$2"
    fi
}
for path in /usr /bin /sbin /lib /lib64 /etc/{alternatives,ld.so.cache,manpath.config} /dev/{null,zero,urandom}; do
    show $path $path
done
show "$scratch" /planted
echo root:x:0:0::/:/bin/sh >$root/etc/passwd
echo root:x:0: >$root/etc/group
printf '%s: files\n' passwd group hosts >$root/etc/nsswitch.conf
ln -s /proc/self/fd $root/dev/fd
ln -s fd/0 $root/dev/stdin
ln -s fd/1 $root/dev/stdout
ln -s fd/2 $root/dev/stderr
mount -t proc proc $root/proc
mount -t tmpfs -o size=64m tmpfs $root/run
cd $root
pivot_root . old
umount -l /old
mount -o remount,bind,ro /
ulimit -f 8192 -c 0
set +e

while IFS= read -rd '' command; do
    mount -t tmpfs -o size=32m tmpfs /tmp && cp -dR --preserve=mode,timestamps /planted "$scratch" && cd "$scratch/home/shop" || exit
    # The first process of a namespace takes all others with it when it ends.
    unshare --pid --fork --mount-proc setpriv --no-new-privs --bounding-set=-all --inh-caps=-all \
        env -i "$@" timeout --foreground -s KILL 2 \
        strace -f --seccomp-bpf -qq -y -xx -s 4096 -o /run/trace -e signal=none -e status=successful,failed \
        -e 'trace=?open,?creat,openat,openat2,execve,execveat,connect,bind,sendto,?mkdir,mkdirat,?unlink,unlinkat' \
        bash -c -- "$command" </planted/home/shop/names.txt >/run/output 2>&1
    printf '%s\0' $?
    cat /run/trace
    printf '\0'
    find /tmp -mindepth 1 -type d -printf '%y %m\t%p\0' -o -printf '%y %m %s %T@ %l\t%p\0'
    printf '\0'
    if [[ $command == *git* ]]; then
        { grep -rhs unsaved- /tmp; git --git-dir=.git cat-file --batch-all-objects --batch 2>&1; } | grep -ao 'unsaved-[a-z]*'
    fi
    printf '\0'
    head -c 99999 /run/output | tr -d '\0'
    printf '\0'
    cd / && umount -l /tmp
done
