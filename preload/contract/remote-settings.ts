import { flag, text, whole } from './setting-kinds'

export const USUAL_PORT = 7420
export const USUAL_SSH_PORT = 7422

/** For the desktop app. `pilotfish serve` has a flag for each. */
export const REMOTE = {
  'remote.enabled': flag(false, {
    title: 'Remote access',
    description: 'Offer your panes to browsers, phones and scripts that have a credential.',
  }),
  'remote.host': text('127.0.0.1', {
    title: 'Address to listen on',
    description: 'Such as 0.0.0.0 for every network. Any but loopback gets TLS.',
  }),
  'remote.port': whole(USUAL_PORT, [0, 65_535], { title: 'Port', description: '0 takes a free one.' }),
  'remote.certificate': text('a generated one', { title: 'TLS certificate', description: 'The path of a PEM file.' }),
  'remote.key': text('the generated one', { title: "The certificate's key", description: 'The path of a PEM file.' }),
  'remote.behindTunnel': flag(false, {
    title: 'Behind a tunnel',
    description: 'Serve plain HTTP on any address, because a tunnel or a proxy of yours encrypts it.',
  }),
  'remote.publicUrl': text('the address above', {
    title: 'Public address',
    description: 'What devices open, if that differs, such as https://box.example.net.',
  }),
  'remote.ssh': flag(false, {
    title: 'SSH access',
    description: 'With remote access on, let authorised keys attach to a pane.',
  }),
  'remote.sshPort': whole(USUAL_SSH_PORT, [0, 65_535], { title: 'SSH port', description: '0 takes a free one.' }),
  'remote.authorizedKeys': text('~/.ssh/authorized_keys', {
    title: 'Authorised keys',
    description: "The path of a file in OpenSSH's format.",
  }),
}
