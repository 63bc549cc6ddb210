/** Changes to a server over `ssh`, `scp` and the like, unless it reads as a development machine. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Host from "../deploy/Host.ts"
import * as RemoteFiles from "../deploy/RemoteFiles.ts"
import * as Stage from "../deploy/Stage.ts"
import * as Query from "../loss/Query.ts"
import * as LiveMessages from "../messages/LiveMessages.ts"
import * as Overlap from "../Overlap.ts"
import type { Condition, Hit, Rule, Scene } from "../Rule.ts"
import * as Deploy from "./Deploy.ts"
import * as DestructiveStores from "./DestructiveStores.ts"

/** A loss that a destructive rule reports is left to that rule. */
const onLiveHost = (host: string | undefined, command: Command, scene: Scene): Hit | false =>
  host !== undefined &&
  CommandPattern.isForReal(command) &&
  Host.isLive(host, scene) &&
  !DestructiveStores.isHeldByName(command, scene) && { detail: LiveMessages.host(host) }

const changesServer: Condition = (command, scene) => onLiveHost(Host.of(command), command, scene)

const isChangeWord = Names.oneOf("start stop restart reload update upgrade install setup rollback migrate provision")

const isNamedForChange = ({ program, name, args, isWrapper }: Command): boolean =>
  !isWrapper &&
  /\.(sh|py)$|^\.\/|\/init\.d\//.test(name.text) &&
  (Stage.tokens(program).some(isChangeWord) || isChangeWord(args[0]?.text))

const server = { class: "outward", kind: "deploy" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...server,
    id: "outward.server",
    advice: LiveMessages.service,
    commands: [
      {
        pattern:
          "systemctl start|stop|*restart|reload*|enable|disable|mask|unmask|kill|daemon-reload|reboot|poweroff|edit|set-*",
        matches: "ssh web1 systemctl restart shop",
      },
      {
        pattern: "service|rc-service|invoke-rc.d * start|stop|restart|*reload",
        matches: "ssh web1 service nginx reload",
      },
      {
        pattern:
          "supervisorctl|monit|sv|ghost|gitlab-ctl|lswsctrl|forever start|stop|restart*|reload|update|reconfigure",
        matches: "ssh web1 supervisorctl restart all",
      },
      {
        pattern: "launchctl load|unload|kickstart|bootstrap|bootout|start|stop",
        matches: "ssh web1 launchctl kickstart -k system/shop",
      },
      {
        pattern: "pm2 start*|stop|restart|reload|delete|del|kill|scale|resurrect",
        matches: "ssh web1 pm2 reload shop",
      },
      { pattern: "nginx|openresty -s", matches: "ssh web1 nginx -s reload" },
      {
        pattern: "apachectl|apache2ctl|httpd|caddy|postfix ... start|stop|restart|graceful|reload",
        matches: "ssh web1 caddy reload",
      },
      { pattern: "a2ensite|a2dissite|a2enmod|a2dismod|a2enconf|a2disconf", matches: "ssh web1 a2ensite shop" },
      {
        pattern:
          "ansible -m|--module-name !-C|--check|*ping|*setup|*debug|*stat|*shell|*command|*raw|*slurp|*fetch|*find|*_facts|*_info",
        matches: "ansible web -m service -a 'name=shop state=restarted'",
        ignores: "ansible web -m ping",
      },
      { pattern: "docker|podman cp * *:*", matches: "ssh web1 docker cp a.js shop:/app/a.js" },
      { pattern: "docker|podman system|image|container prune", matches: "ssh web1 docker system prune -af" },
      { pattern: "journalctl --vacuum-*", matches: "ssh web1 journalctl --vacuum-time=1d" },
      {
        pattern: "make|just|task|npm|pnpm|yarn ... start|stop|restart|reload|up|down|migrate !-n",
        matches: "ssh web1 make restart",
        ignores: "ssh web1 make -n restart",
      },
      { pattern: "wp eval-file", matches: "ssh web1 wp eval-file /tmp/fix.php" },
      { pattern: "reboot|shutdown|poweroff|halt", matches: "ssh web1 reboot" },
      { pattern: "kill|pkill|killall !-0|-l", matches: "ssh web1 pkill gunicorn", ignores: "ssh web1 kill -0 42" },
      { pattern: "docker|podman start|stop|restart|kill|rm|update|pause", matches: "ssh web1 docker restart shop" },
      { pattern: "docker|podman run -d|--detach", matches: "ssh web1 docker run -d shop" },
      {
        pattern:
          "docker|podman compose|container|service|stack up|down|start|stop|restart|kill|rm|update|scale|rollback",
        matches: "ssh web1 docker compose up -d",
      },
      {
        pattern: "docker-compose|podman-compose up|down|start|stop|restart|kill|rm",
        matches: "ssh web1 docker-compose restart",
      },
      { pattern: "kubectl apply|delete|patch|scale|set|replace|drain", matches: "ssh web1 kubectl apply -f shop.yml" },
      { pattern: "kubectl rollout restart|undo", matches: "ssh web1 kubectl rollout restart deploy/shop" },
      {
        pattern: "apt|apt-get|dnf|yum|apk|zypper|snap install|add|remove|del|purge|*upgrade|autoremove !-s",
        matches: "ssh web1 apt-get install -y nginx",
        ignores: "ssh web1 apt-get -s upgrade",
      },
      {
        pattern:
          "npm|pnpm|yarn|bun|pip|pip3|composer|bundle|gem|uv|poetry install|i|ci|add|update|upgrade|uninstall|remove|require|sync",
        matches: "ssh web1 npm ci",
      },
      { pattern: "npm|pnpm|yarn|bun ... build", matches: "ssh web1 npm run build" },
      {
        pattern: "git pull|checkout|switch|merge|rebase|reset|revert|cherry-pick|apply|clone|commit",
        matches: "ssh web1 git pull",
      },
      { pattern: "git stash !list|show", matches: "ssh web1 git stash", ignores: "ssh web1 git stash list" },
      {
        pattern: "ufw allow|deny|limit|reject|delete|insert|enable|disable|reset|reload|default",
        matches: "ssh web1 ufw allow 8080",
      },
      { pattern: "iptables|ip6tables -A|-I|-D|-F|-P|-R|-X", matches: "ssh web1 iptables -A INPUT -j DROP" },
      { pattern: "firewall-cmd --add-*|--remove-*|--reload", matches: "ssh web1 firewall-cmd --reload" },
      {
        pattern: "certbot !certificates|--version",
        matches: "ssh web1 certbot --nginx -d shop.com",
        ignores: "ssh web1 certbot certificates",
      },
      { pattern: "crontab !-l", matches: "ssh web1 crontab jobs.txt", ignores: "ssh web1 crontab -l" },
      {
        pattern: "useradd|usermod|userdel|adduser|deluser|chpasswd|swapon|swapoff|umount *",
        matches: "ssh web1 usermod -aG docker deploy",
      },
      { pattern: "sysctl -w|-p", matches: "ssh web1 sysctl -w vm.swappiness=10" },
      {
        pattern:
          "wp ... update|add|set|delete|create|install|uninstall|activate|deactivate|flush|purge*|import|patch|regenerate|search-replace !list|get",
        matches: "ssh web1 wp plugin update --all",
        ignores: "ssh web1 wp plugin list --update available update",
      },
      {
        pattern: "drush ... cr|cache:rebuild|updb|updatedb|cim|config:import|cset|config:set|en|pm:*install|deploy",
        matches: "ssh web1 drush cr",
      },
      {
        pattern: "artisan up|down|optimize*|*:cache|*:clear|*:restart|*:terminate|key:generate|storage:link",
        matches: "ssh web1 php artisan config:cache",
      },
      {
        pattern: "manage.py collectstatic|createsuperuser|changepassword",
        matches: "ssh web1 python manage.py collectstatic",
      },
      { pattern: "redis-cli ... set|del|unlink|hset|hdel|expire|shutdown", matches: "ssh web1 redis-cli del cart:1" },
    ],
    when: changesServer,
    docs: {
      about:
        "Restarting a service, or changing containers, packages, the checkout, the firewall or a site, on a host that does not read as a development machine.",
      matches: [
        "ssh root@203.0.113.7 'cd /srv/shop && git pull'",
        "ssh dev@shop.dev sudo systemctl restart shop",
        "wp --ssh=shop.com option update blogname Shop",
        "DOCKER_HOST=ssh://web1 docker compose up -d",
      ],
      ignores: [
        "systemctl restart shop",
        "ssh web1 'systemctl status shop; docker compose logs; nginx -t'",
        "ssh staging.shop.com systemctl restart shop",
        "ssh devbox pm2 restart all",
      ],
    },
  },
  {
    ...server,
    id: "outward.server-script",
    advice: LiveMessages.service,
    commands: "*",
    when: (command, scene) => command.host !== undefined && isNamedForChange(command) && changesServer(command, scene),
    docs: {
      about: "A script on such a host whose name, or first argument, says that it restarts or updates something.",
      matches: ["ssh web1 /etc/init.d/nginx restart", "ssh web1 bash update.sh"],
      ignores: ["ssh web1 ./status.sh", "ssh web1 /usr/bin/grep restart shop.log"],
    },
  },
  {
    ...server,
    id: "outward.server-code",
    advice: LiveMessages.service,
    commands: [
      { pattern: "wp ... eval", matches: `ssh web1 "wp eval 'wp_delete_post(1);'"` },
      { pattern: "artisan tinker", matches: `ssh web1 "php artisan tinker --execute 'User::find(1)->delete()'"` },
      { pattern: "rails runner|r|console|c", matches: `ssh web1 "rails runner 'User.first.update!(admin: true)'"` },
      { pattern: "manage.py shell|shell_plus", matches: `ssh web1 "./manage.py shell -c 'user.save()'"` },
      { pattern: "mongo|mongosh", matches: `ssh web1 "mongosh --eval 'db.users.deleteOne({ a: 1 })'"` },
    ],
    when: (command, scene) => Query.writesInCode(command) && changesServer(command, scene),
    docs: {
      about: "Code that saves or deletes records in a framework's console on such a host.",
      matches: [`heroku run -a shop "rails runner 'Order.last.destroy'"`],
      ignores: [`ssh web1 "rails runner 'puts User.last.updated_at'"`],
    },
  },
  {
    ...server,
    id: "outward.server-file",
    advice: LiveMessages.file,
    commands: "*",
    when: (command, scene) =>
      command.host !== undefined &&
      !command.isWrapper &&
      RemoteFiles.areChangedBy(command, scene) &&
      onLiveHost(command.host, command, scene),
    docs: {
      about: "Writing, moving or removing a file on such a host. Temporary files and new backups do not count.",
      matches: ["ssh web1 sed -i s/80/81/ /etc/nginx/nginx.conf", "ssh web1 'cat > /srv/shop/app.conf' < app.conf"],
      ignores: [
        "ssh web1 cat /var/log/shop.log > shop.log",
        "ssh web1 'ps aux > /tmp/ps'",
        "ssh web1 cp a.conf a.conf.bak",
      ],
    },
  },
  {
    ...server,
    id: "outward.server-upload",
    advice: LiveMessages.file,
    commands: [
      { pattern: "scp", matches: "scp app.zip web1:/srv" },
      {
        pattern: "rsync !-n|--list-only",
        matches: "rsync -a dist/ web1:/var/www",
        ignores: "rsync -an dist/ web1:/var/www",
      },
      { pattern: "sftp|lftp", matches: "echo 'put index.html' | sftp web1" },
    ],
    when: (command, scene) => {
      const hit = onLiveHost(RemoteFiles.uploadHost(command), command, scene)
      return hit !== false && !Overlap.isCovered(Deploy.rules, command, scene) && hit
    },
    docs: {
      about: "Copying files to such a host, except to its temporary folder.",
      matches: ["scp -i key -r dist root@203.0.113.7:/opt/shop/"],
      ignores: ["scp web1:/var/log/a.log .", "scp probe.sh web1:/tmp/", "rsync -a src/ devbox:app/"],
    },
  },
]
